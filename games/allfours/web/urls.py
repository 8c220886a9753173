from django.urls import path
from django.views.generic import TemplateView

from games import ids  # noqa: F401 (registers the `id` converter)
from games.allfours.web import (
    dismiss_views,
    joining_views,
    lobby_views,
    match_views,
    replay_views,
    talk_views,
    views,
)
from games.allfours.web.consumers import TableConsumer

app_name = "allfours"
urlpatterns = [
    path("", lobby_views.index, name="index"),
    path("lobby/", lobby_views.listing, name="lobby"),
    path("new/", lobby_views.new, name="new"),
    path("now/", lobby_views.play_now, name="play_now"),
    path("join/", lobby_views.join, name="join"),
    path("summons/", views.summons_part, name="summons"),
    path("learn/", lobby_views.learn, name="learn"),
    path("rules/", TemplateView.as_view(template_name="allfours/rules.html"), name="rules"),
    path("fair/", TemplateView.as_view(template_name="allfours/coach/fair.html"), name="fair"),
    path("games/<id:public_id>/", replay_views.page, name="game"),
    path("games/<id:public_id>/review/", replay_views.review, name="review"),
    path("games/<id:public_id>/record.json", replay_views.record, name="game_record"),
    path("matches/<id:public_id>/", match_views.page, name="match"),
    path("matches/<id:public_id>/picture.png", match_views.picture, name="match_picture"),
    path("<id:public_id>/", views.table, name="table"),
    path("<id:public_id>/seats/", views.seats, name="seats"),
    path("<id:public_id>/dismiss/", dismiss_views.dismiss, name="dismiss"),
    path("<id:public_id>/sit/<int:seat>/", joining_views.sign_up, name="sign_up_and_sit"),
    path("<id:public_id>/sit/<int:seat>/login/", joining_views.log_in, name="log_in_and_sit"),
    path("<id:public_id>/options/", views.edit_options, name="options"),
    path("<id:public_id>/record.json", views.record, name="record"),
    path("<id:public_id>/chat/", talk_views.talk, name="chat"),
    path("<id:public_id>/invite/", talk_views.invite, name="invite"),
    path("<id:public_id>/qr.svg", talk_views.qr_code, name="qr_code"),
]
sockets = [path("allfours/<id:public_id>/socket/", TableConsumer.as_asgi())]
