from urllib.parse import urlsplit

from django.test import Client


def use(link):
    """A new phone that has opened this sign-in link, and tapped its button."""
    phone = Client()
    phone.post(urlsplit(link).path)
    return phone
