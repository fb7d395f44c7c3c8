from django.urls import path

from league.office import views
from league.office.confirming import confirming
from league.office.demo import views as demo

urlpatterns = [
    path("me/", views.my_home, name="my-home"),
    path("start/", views.start, name="start-league"),
    path("demo/<slug:role>/", demo.be, name="demo-role"),
    path("office/<slug:league>/", views.office, name="office"),
    path("office/<slug:league>/confirming/", confirming, name="confirming"),
    path("office/<slug:league>/delete/", demo.delete, name="delete-demo"),
    path("office/<slug:league>/teams/<slug:team>/link/", views.captain_link, name="captain-link"),
]
