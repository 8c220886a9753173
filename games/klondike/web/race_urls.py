from django.urls import path

from games import ids  # noqa: F401 (registers the `id` converter)
from games.klondike.web import race_views
from games.klondike.web.race_socket import RaceConsumer

app_name = "race"
urlpatterns = [
    path("", race_views.index, name="index"),
    path("new/", race_views.new, name="new"),
    path("now/", race_views.race_now, name="now"),
    path("<id:public_id>/", race_views.page, name="game"),
    path("<id:public_id>/strip/", race_views.strip, name="strip"),
]
sockets = [path("klondike/races/<id:public_id>/socket/", RaceConsumer.as_asgi())]
