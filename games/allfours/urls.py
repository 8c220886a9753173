from django.urls import path
from django.views.generic import TemplateView

from games import ids  # noqa: F401 (registers the `id` converter)
from games.allfours import views
from games.allfours.consumers import TableConsumer

app_name = "allfours"
urlpatterns = [
    path("", views.index, name="index"),
    path("rules/", TemplateView.as_view(template_name="allfours/rules.html"), name="rules"),
    path("new/", views.new, name="new"),
    path("games/<id:public_id>/", views.game, name="game"),
    path("<id:public_id>/", views.table, name="table"),
    path("<id:public_id>/seats/", views.seats, name="seats"),
    path("<id:public_id>/close/", views.close, name="close"),
    path("<id:public_id>/record.json", views.record, name="record"),
]
sockets = [path("allfours/<id:public_id>/socket/", TableConsumer.as_asgi())]
