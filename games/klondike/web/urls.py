from django.urls import path
from django.views.generic import TemplateView

from games import ids  # noqa: F401 (registers the `id` converter)
from games.klondike.web import (
    advice_views,
    challenge_views,
    daily_views,
    dismiss_views,
    import_views,
    review_views,
    views,
)

app_name = "klondike"
urlpatterns = [
    path("", views.index, name="index"),
    path("rules/", TemplateView.as_view(template_name="klondike/rules.html"), name="rules"),
    path("new/", views.new, name="new"),
    path("daily/", daily_views.page, name="daily"),
    path("daily/play/", daily_views.play, name="play_daily"),
    path("import/", import_views.page, name="import"),
    path("challenges/", challenge_views.listing, name="challenges"),
    path("challenges/<id:public_id>/", challenge_views.page, name="challenge"),
    path("<id:public_id>/", views.play, name="game"),
    path("<id:public_id>/give-up/", views.give_up, name="give_up"),
    path("<id:public_id>/dismiss/", dismiss_views.dismiss, name="dismiss"),
    path("<id:public_id>/restart/", views.restart, name="restart"),
    path("<id:public_id>/new/", views.deal_another, name="new_deal"),
    path("<id:public_id>/play-record/", views.play_record, name="play_record"),
    path("<id:public_id>/hint/", advice_views.hint, name="hint"),
    path("<id:public_id>/advice/", advice_views.ask, name="advice"),
    path("<id:public_id>/back/", advice_views.go_back, name="go_back"),
    path("<id:public_id>/review/", review_views.page, name="review"),
    path("<id:public_id>/review/analysis/", review_views.analysis, name="analysis"),
    path("<id:public_id>/challenge/", challenge_views.issue, name="issue_challenge"),
    path("<id:public_id>/record.json", views.record, name="record"),
]
