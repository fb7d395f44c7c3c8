"""Uses pages as a browser without JavaScript does: by their links, boxes and buttons."""

from html.parser import HTMLParser
from urllib.parse import urljoin

from django.test import Client

from league.clubs.operations import first_secretary_link
from tests.builders import words


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.controls, self.form, self.control, self.select = [], None, None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value") or ""
        if tag == "form":
            self.form = given | {"boxes": {}}
        elif tag in ("a", "button"):
            self.control = given | {"text": "", "form": self.form}
            self.controls.append(self.control)
        elif tag in ("input", "select", "textarea") and name and self.form:
            self.select = self.form["boxes"].setdefault(name, [])
            if tag == "textarea":
                self.control = {"text": "", "box": self.select}
            elif tag == "input" and (
                given["type"] not in ("radio", "checkbox") or "checked" in given
            ):
                self.select.append(value or ("on" if "checked" in given else ""))
        elif tag == "option" and ("selected" in given or not self.select):
            self.select[:] = [value]

    def handle_data(self, text):
        if self.control:
            self.control["text"] += text

    def handle_endtag(self, tag):
        if tag == "textarea" and self.control:
            self.control["box"].append(self.control["text"].removeprefix("\n"))
        if tag in ("a", "button", "textarea"):
            self.control = None


class Visitor:
    def __init__(self, address, client=None):
        self.client = client or Client()
        self.open(address)

    def open(self, address):
        self._arrive(self.client.get(address, follow=True))

    def _arrive(self, response):
        self.response, self.text = response, words(response)
        self.path, self.address = response.wsgi_request.path, response.wsgi_request.get_full_path()

    def tap(self, label, **typed):
        """The first link or button with these words. Underscores in a box's name may be dashes."""
        controls = Page(self.response.text).controls
        found = [each for each in controls if label in " ".join(each["text"].split())]
        assert found, f"No {label} in: {self.text}"
        control = found[0]
        if "href" in control:
            return self.open(urljoin(self.address, control["href"]))
        form = control["form"]
        data = dict(form["boxes"])
        for name, value in typed.items():
            box = name if name in data else name.replace("_", "-")
            assert box in data, f"No box called {name}"
            data[box] = value
        if "name" in control:
            data[control["name"]] = control.get("value") or ""
        action = urljoin(self.address, control.get("formaction") or form.get("action") or "")
        send = self.client.post if form.get("method") == "post" else self.client.get
        return self._arrive(send(action, data, follow=True))

    @property
    def errors(self):
        return {name: " ".join(said) for name, said in self.response.context["form"].errors.items()}


def founder():
    """A new installation's first secretary, at the choice of a format."""
    secretary = Visitor(first_secretary_link("http://testserver"))
    secretary.tap("Sign in")
    secretary.tap("Next", name="Quay League")
    return secretary
