"""What the benchmarks add to the site: a bare view, a list of its addresses, and a query count."""

from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.http import HttpResponse, JsonResponse
from django.urls import URLResolver, path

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


def query_header(get_response):
    """Middleware. The count is right only while one request is made at a time."""

    def middleware(request):
        before = queries
        response = get_response(request)
        response["Queries"] = queries - before
        return response

    return middleware


def bare(request):
    return HttpResponse("ok")


def routes_in(patterns, prefix="/"):
    for each in patterns:
        route = f"{prefix}{each.pattern}"
        if isinstance(each, URLResolver):
            yield from routes_in(each.url_patterns, route)
        else:
            yield each.name or route, route


def routes(request):
    return JsonResponse(list(routes_in(urls.urlpatterns)), safe=False)


handler400, handler500 = urls.handler400, urls.handler500
urlpatterns = [path("bare", bare), path("routes", routes), *urls.urlpatterns]
