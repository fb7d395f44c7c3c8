"""The bare view, and how many queries this worker has made."""

from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.http import HttpResponse, JsonResponse
from django.urls import path

from league.config import urls

queries = 0


def counted(execute, *query):
    global queries
    queries += 1
    return execute(*query)


@receiver(connection_created)
def count_queries(connection, **details):
    if counted not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, counted)


def bare(request):
    return HttpResponse("ok")


def usage(request):
    return JsonResponse({"queries": queries})


handler400, handler500 = urls.handler400, urls.handler500
urlpatterns = [path("bare", bare), path("usage", usage), *urls.urlpatterns]
