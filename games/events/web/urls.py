from django.urls import include, path

from games import ids  # noqa: F401 (registers the `id` converter)
from games.events.web import (
    button_views,
    challenge_views,
    file_views,
    next_views,
    page_views,
    report_views,
    setup_views,
    team_views,
)
from games.events.web.page_socket import EventConsumer

app_name = "events"
urlpatterns = [
    path("", page_views.index, name="index"),
    path("<id:public_id>/", page_views.event, name="event"),
    path("new/", setup_views.new, name="new"),
    path("<id:public_id>/edit/", setup_views.edit, name="edit"),
    path("<id:public_id>/organise/", include("games.events.web.organiser_urls")),
    path("<id:public_id>/teams/<int:number>/", team_views.team, name="team"),
    path("challenge/<id:home_id>/", challenge_views.choose, name="challenge"),
    path("challenge/<id:home_id>/<id:away_id>/", challenge_views.propose, name="propose_fixture"),
    path("challenges/<id:public_id>/", challenge_views.answer, name="answer_challenge"),
    path("<id:public_id>/do/", button_views.do, name="do"),
    path("<id:public_id>/report/", report_views.event, name="report"),
    path("<id:public_id>/results.json", file_views.results_json, name="results_json"),
    path("<id:public_id>/results.csv", file_views.results_csv, name="results_csv"),
    path("<id:public_id>/standings.csv", file_views.standings_csv, name="standings_csv"),
    path("<id:public_id>/calendar.ics", file_views.calendar_file, name="calendar"),
    path("<id:public_id>/qr.svg", file_views.qr_code, name="qr_code"),
    path("<id:public_id>/results/", page_views.results, name="results"),
    path("<id:public_id>/next/", next_views.after_a_match, name="next"),
    path("<id:public_id>/hall/", page_views.hall_screen, name="hall"),
]
sockets = [path("events/<id:public_id>/socket/", EventConsumer.as_asgi())]
