from allauth.account import views as allauth
from django.urls import path, re_path

from accounts import language_views, views
from accounts.mail import ResetPasswordView, needs_mail

urlpatterns = [
    path("signup/", allauth.signup, name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", views.barred, name="account_inactive"),
    path("reauthenticate/", allauth.reauthenticate, name="account_reauthenticate"),
    path("settings/", views.settings, name="settings"),
    path("language/", language_views.switch, name="language"),
    path("export/", views.download, name="account_export"),
    path("delete/", views.delete, name="account_delete"),
    path("email/", needs_mail(allauth.email), name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        needs_mail(allauth.confirm_email),
        name="account_confirm_email",
    ),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("password/reset/", needs_mail(ResetPasswordView.as_view()), name="account_reset_password"),
    path(
        "password/reset/done/",
        needs_mail(allauth.password_reset_done),
        name="account_reset_password_done",
    ),
    # An administrator's reset link comes to these two, with or without mail.
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,12})-(?P<key>[-\w]+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
]
