from django.urls import path

from games.leaderboard.catalogue.boards import Measure
from games.leaderboard.pages import views
from games.leaderboard.profile import profile_views
from games.models import Kind

_KLONDIKE, _ALL_FOURS = {"kind": Kind.KLONDIKE}, {"kind": Kind.ALL_FOURS}
_RATING = {**_ALL_FOURS, "measure": Measure.RATING}

app_name = "leaderboard"
urlpatterns = [
    path("leaderboard/", views.overview, name="overview"),
    path("leaderboard/klondike/", views.klondike, name="klondike"),
    path("leaderboard/klondike/<measure>/", views.board, _KLONDIKE, name="klondike_board"),
    path("leaderboard/allfours/", views.board, _RATING, name="allfours"),
    path("leaderboard/allfours/<measure>/", views.board, _ALL_FOURS, name="allfours_board"),
    path("players/<name>/", profile_views.profile, name="profile"),
    path("history/", profile_views.history, name="history"),
    path("statistics/", profile_views.statistics, name="statistics"),
    path("achievements/", profile_views.achievements, name="achievements"),
]
