"""Only those of django-allauth's pages that work without a mail server."""

from allauth.account import views as allauth
from django.urls import path

from accounts import views

urlpatterns = [
    path("signup/", allauth.signup, name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("settings/", views.settings, name="settings"),
]
