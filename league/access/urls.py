"""The addresses for signing in and out."""

from django.urls import path

from league.access import views

urlpatterns = [
    path("sign-in/", views.sign_in_help, name="sign-in-help"),
    path("sign-in/password/", views.password_sign_in, name="password-sign-in"),
    path("sign-in/recover/", views.recover, name="recover"),
    path("sign-in/<slug:secret>/", views.sign_in, name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
]
