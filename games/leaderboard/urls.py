from django.urls import path

from games.leaderboard import views

app_name = "leaderboard"
urlpatterns = [
    path("leaderboard/", views.overview, name="overview"),
    path("leaderboard/klondike/", views.klondike, name="klondike"),
    path("leaderboard/allfours/", views.allfours, name="allfours"),
    path("history/", views.history, name="history"),
]
