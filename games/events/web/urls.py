from django.urls import path

from games import ids  # noqa: F401 (registers the `id` converter)
from games.events.web import page_views

app_name = "events"
urlpatterns = [
    path("", page_views.index, name="index"),
    path("<id:public_id>/", page_views.event, name="event"),
    path("<id:public_id>/results.json", page_views.results_json, name="results_json"),
]
