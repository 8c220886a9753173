from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _
from django.views.generic import RedirectView

from accounts import friend_views
from accounts.views import privacy
from cardsite import views

# The admin's own log-in and password forms would skip the site's rate limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.enable_nav_sidebar = False
admin.site.index_title = _("Dashboard")

urlpatterns = [
    path("", views.home, name="home"),
    path("unfinished/", views.unfinished, name="unfinished"),
    path("healthz", views.health, name="health"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("klondike/", include("games.klondike.web.urls")),
    path("klondike/races/", include("games.klondike.web.race_urls")),
    path("allfours/", include("games.allfours.web.urls")),
    path("clubs/", include("games.clubs.web.urls")),
    path("events/", include("games.events.web.urls")),
    path("", include("games.leaderboard.urls")),
    path("friends/", friend_views.page, name="friends"),
    path("privacy/", privacy, name="privacy"),
    path("accounts/", include("accounts.urls")),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/", admin.site.urls),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
