from django.urls import path

from games import ids  # noqa: F401 (registers the `id` converter)
from games.clubs.web import founding_views, play_views, report_views, views

app_name = "clubs"
urlpatterns = [
    path("", views.index, name="index"),
    path("new/", founding_views.new, name="new"),
    path("<id:public_id>/", views.home, name="club"),
    path("<id:public_id>/members/", views.members, name="members"),
    path("<id:public_id>/invite/", views.invite, name="invite"),
    path("<id:public_id>/announcements/", views.announcements, name="announcements"),
    path("<id:public_id>/activity/", play_views.activity, name="activity"),
    path("<id:public_id>/tables/new/", play_views.open_table, name="open_table"),
    path("<id:public_id>/house-rules/", play_views.house_rules, name="house_rules"),
    path("<id:public_id>/standings/", play_views.standings, name="standings"),
    path("<id:public_id>/edit/", founding_views.edit, name="edit"),
    path("<id:public_id>/report/", report_views.club, name="report"),
    path(
        "<id:public_id>/announcements/<int:number>/report/",
        report_views.announcement,
        name="report_announcement",
    ),
]
