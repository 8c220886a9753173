from django.urls import include, path

from games import ids  # noqa: F401 (registers the `id` converter)
from games.events.web import button_views, page_views, report_views, setup_views

app_name = "events"
urlpatterns = [
    path("", page_views.index, name="index"),
    path("<id:public_id>/", page_views.event, name="event"),
    path("new/", setup_views.new, name="new"),
    path("<id:public_id>/edit/", setup_views.edit, name="edit"),
    path("<id:public_id>/organise/", include("games.events.web.organiser_urls")),
    path("<id:public_id>/do/", button_views.do, name="do"),
    path("<id:public_id>/report/", report_views.event, name="report"),
    path("<id:public_id>/results.json", page_views.results_json, name="results_json"),
]
