from django.urls import path

from league.office.demo import views

urlpatterns = [
    path("demo/<slug:role>/", views.be, name="demo-role"),
    path("office/<slug:league>/delete/", views.delete, name="delete-demo"),
]
