"""One person's browser. It sends only what the forms that it was served would send."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from html import unescape
from urllib.parse import urlencode, urljoin, urlsplit

from django.test import Client

from tests.simulator import site
from tests.variables import take_missing

# Patterns, because html.parser would take as long as the site does.
CONTROL = re.compile(r"<(/form|form|input|button|select|textarea)\b([^>]*)>")
ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')
OPTION = re.compile(r"<option\b([^>]*)>([^<]*)")
LINK = re.compile(r'<a\b[^>]*?\bhref="([^"]*)"[^>]*>(.*?)</a>', re.S)
NOT_WORDS = re.compile(r"<script\b.*?</script>|<head>.*?</head>|<[^>]*>", re.S)
REFUSED = (409, 422)


class Fault(AssertionError):
    """The site did something that it must not."""


def expect(holds, message):
    if not holds:
        raise Fault(message)


def expect_same(what, shown, expected):
    expect(shown == expected, f"{what}\n  shown:    {shown}\n  expected: {expected}")


def words(html):
    return " ".join(unescape(NOT_WORDS.sub(" ", html)).split())


@dataclass
class Form:
    action: str = ""
    method: str = "get"
    boxes: dict = field(default_factory=dict)  # what each would send as it stands
    choices: dict = field(default_factory=dict)  # for a box that offers some: value -> label


@dataclass
class Button:
    form: Form
    words: str
    sends: dict
    action: str

    def data(self, fill=None):
        """A choice may be given by its value or by its label. True ticks a box."""
        data = self.form.boxes | {name: [value] for name, value in self.sends.items()}
        for name, given in (fill or {}).items():
            expect(name in data, f'"{self.words}" has no box {name}, only {list(data)}')
            values = given if isinstance(given, list) else [given]
            data[name] = [self._chosen(name, each) for each in values if each is not False]
        return data

    def _chosen(self, name, given):
        choices = self.form.choices.get(name)
        if choices is None:
            return given if hasattr(given, "read") else str(given)
        fitting = [key for key, label in choices.items() if given is True or str(given) == key]
        fitting += [key for key, label in choices.items() if label == given]
        fitting += [key for key, label in choices.items() if label.startswith(f"{given} (")]
        expect(fitting, f"{name} does not offer {given}, only {choices}")
        return fitting[0]


class Page:
    def __init__(self, address, response):
        self.address, self.response, self.status = address, response, response.status_code

    @cached_property
    def html(self):
        return self.response.getvalue().decode(errors="replace")

    @cached_property
    def text(self):
        return words(self.html)

    @cached_property
    def links(self):
        """The address and the markup of each."""
        return [(urljoin(self.address, unescape(to)), said) for to, said in LINK.findall(self.html)]

    @cached_property
    def buttons(self):
        forms, form, buttons = {}, None, []
        for tag in CONTROL.finditer(self.html):
            kind = tag[1]
            given = {name: unescape(value) for name, value in ATTRIBUTE.findall(tag[2])}
            if kind == "form":
                form = forms.setdefault(given.get("id", tag.start()), Form())
                form.action, form.method = given.get("action", ""), given.get("method", "get")
            elif kind == "/form":
                form = None
            elif owner := (forms.setdefault(given["form"], Form()) if "form" in given else form):
                if "disabled" in given or given.get("type") == "button":
                    continue
                if kind == "button":
                    sends = {given["name"]: given.get("value", "")} if "name" in given else {}
                    said = words(self._up_to("</button>", tag))
                    buttons.append(Button(owner, said, sends, given.get("formaction", "")))
                elif "name" in given:
                    self._add_box(owner, tag, given)
        for button in buttons:
            button.action = urljoin(self.address, button.action or button.form.action)
        return buttons

    def _add_box(self, form, tag, given):
        name = given["name"]
        values = form.boxes.setdefault(name, [])
        if tag[1] == "textarea":
            values.append(unescape(self._up_to("</textarea>", tag)).removeprefix("\n"))
        elif tag[1] == "select":
            choices = form.choices[name] = {}
            for attributes, label in OPTION.findall(self._up_to("</select>", tag)):
                option = dict(ATTRIBUTE.findall(attributes))
                choices[unescape(option["value"])] = words(label)
                if "selected" in option or not values:
                    values[:] = [unescape(option["value"])]
        elif given.get("type") in ("radio", "checkbox"):
            value = given.get("value", "on")
            form.choices.setdefault(name, {})[value] = words(self._up_to("</label>", tag)[:300])
            values += [value] * ("checked" in given)
        elif given.get("type") != "file":
            values.append(given.get("value", ""))

    def _up_to(self, end, tag):
        return self.html[tag.end() : self.html.find(end, tag.end())]

    def offers(self, saying="", at="", **sends):
        """The buttons with these words, whose form goes `at` such an address and sends these."""
        return [
            button
            for button in self.buttons
            if saying in button.words
            and at in button.action
            and all(button.data().get(name) == [str(value)] for name, value in sends.items())
        ]

    def button(self, saying="", at="", **sends):
        found = self.offers(saying, at, **sends)
        if not found:
            raise Fault(f'{self.address} has no button "{saying}" {at} {sends}: {self.text[:1500]}')
        return found[0]

    def link(self, saying):
        found = [address for address, said in self.links if saying in words(said)]
        if not found:
            raise Fault(f'{self.address} has no link "{saying}": {self.text[:1500]}')
        return found[0]

    @property
    def problems(self):
        alerts = re.findall(
            r'(?:"alert"|"field-error")[^>]*>(.*?)</(?:p|form|div)>', self.html, re.S
        )
        return " ".join(map(words, alerts)) or self.text[:1000]


class Phone:
    def __init__(self, owner, world):
        self.owner, self.world = owner, world
        self.client = Client(enforce_csrf_checks=True)
        self._page, self._led_to = None, None

    @property
    def page(self):
        """A redirect is followed only if a step looks at where it leads."""
        if self._led_to:
            self.open(self._led_to)
        return self._page

    def open(self, address):
        page = self._request("get", address)
        while page.status in (301, 302):
            page = self._request("get", urljoin(page.address, page.response["Location"]))
        if page.status != 200:
            raise Fault(f"{page.address} answered {page.status}: {page.text[:300]}")
        self._page, self._led_to = page, None
        return page

    def follow(self, saying):
        return self.open(self.page.link(saying))

    def tap(self, saying="", fill=None, *, at="", **sends):
        """Press a button that must save something."""
        self.press(self.page.button(saying, at, **sends), fill)

    def press(self, button, fill=None):
        if not self.attempt(button, fill):
            raise self._refusal(button)

    def attempt(self, button, fill=None, *, once=False):
        """Whether it was saved. Now and then the tap is a double one, which must end as one."""
        data = button.data(fill)
        if button.form.method != "post":
            return self.open(f"{urlsplit(button.action).path}?{urlencode(data, doseq=True)}")
        self._page, self._led_to = self._request("post", button.action, data), None
        if self._page.status != 302:
            if self._page.status not in (200, *REFUSED):
                raise self._refusal(button)
            return False
        self._led_to = urljoin(button.action, self._page.response["Location"])
        if not once and self.world.fumbles():
            self._repeat(button, data)
        return True

    def tap_in_place(self, saying="", fill=None, **sends):
        """As htmx does, which is answered with the next screen."""
        button = self.page.button(saying, **sends)
        self._page = self._request("post", button.action, button.data(fill), {"HX-Request": "true"})
        if self._page.status != 200:
            raise self._refusal(button)

    def deliver(self, button):
        """Send an entry that has waited in the outbox. Gives the problem with it, if any."""
        data = button.data()
        answer = self._request("post", button.action, data, {"From-Outbox": "1"}).response
        expect([answer.get("Entry-Received")] == data["id"], "A late entry was not acknowledged")
        return answer.json()["problem"]

    def _repeat(self, button, data):
        before = site.row_counts()
        for file in (each for values in data.values() for each in values if hasattr(each, "seek")):
            file.seek(0)
        again = self._request("post", button.action, data)
        expect(
            again.status in (200, 302, *REFUSED),
            f'A second tap on "{button.words}" answered {again.status}',
        )
        if again.status == 302:
            self.open(urljoin(button.action, again.response["Location"]))
        changed = {name: n - before[name] for name, n in site.row_counts().items() - before.items()}
        expect(not changed, f'A second tap on "{button.words}" changed these rows: {changed}')

    def _refusal(self, button):
        page = self._page
        return Fault(f'"{button.words}" at {button.action} answered {page.status}: {page.problems}')

    def _request(self, method, address, data=None, headers=None):
        parts = urlsplit(address)
        address = f"{parts.path}?{parts.query}".removesuffix("?")
        sent = {name: values for name, values in (data or {}).items() if "csrf" not in name}
        self.world.requests.append(f"{self.owner}: {method.upper()} {address} {sent or ''}")
        send, more = getattr(self.client, method), {"headers": headers}
        if data and not any(hasattr(each, "read") for values in data.values() for each in values):
            data = urlencode(data, doseq=True)
            more["content_type"] = "application/x-www-form-urlencoded"
        response = send(address, data, **more)
        missing = take_missing()
        expect(not missing, f"{address} reads a missing variable: {missing}")
        expect(response.status_code < 500, f"{address} answered {response.status_code}")
        return Page(address, response)
