from django.urls import path

from games.events.web import organiser_views

urlpatterns = [
    path("", organiser_views.overview, name="tools"),
    path("entries/", organiser_views.entries, name="entry_tools"),
    path("entries/<int:pk>/", organiser_views.entry, name="entry_tool"),
    path("matches/", organiser_views.matches, name="match_tools"),
    path("matches/<int:pk>/", organiser_views.match, name="match_tool"),
]
