"""The addresses for trying the demo and deleting it."""

from django.urls import path

from league.demo import views

urlpatterns = [
    path("demo/<slug:role>/", views.sign_in_as, name="demo-role"),
    path("office/<slug:league>/delete/", views.delete, name="delete-demo"),
]
