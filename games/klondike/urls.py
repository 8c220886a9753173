from django.urls import path
from django.views.generic import TemplateView

from games import ids  # noqa: F401 (registers the `id` converter)
from games.klondike import views

app_name = "klondike"
urlpatterns = [
    path("", views.index, name="index"),
    path("rules/", TemplateView.as_view(template_name="klondike/rules.html"), name="rules"),
    path("new/", views.new, name="new"),
    path("<id:public_id>/", views.play, name="game"),
    path("<id:public_id>/give-up/", views.give_up, name="give_up"),
    path("<id:public_id>/restart/", views.deal_again, {"same_cards": True}, name="restart"),
    path("<id:public_id>/new/", views.deal_again, {"same_cards": False}, name="new_deal"),
    path("<id:public_id>/record.json", views.record, name="record"),
]
