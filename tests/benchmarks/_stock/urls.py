from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import path

from cardsite import urls

urlpatterns = [path("empty/", login_required(lambda request: HttpResponse())), *urls.urlpatterns]
