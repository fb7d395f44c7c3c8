"""Every form that can be reached is sent with odd values, and with another league's ids."""

import datetime as dt
import re
from collections import defaultdict
from copy import deepcopy
from functools import cache, partial
from urllib.parse import urlencode, urljoin, urlsplit

from django.db import connection, transaction
from django.urls import resolve, reverse

from league.access.actors import HOST
from league.clubs.links import invite_captain
from league.cups.draws import make_draw
from league.cups.entries import set_entrants
from league.cups.operations import Settings, create_cup
from league.fixtures.operations import close_pub
from league.office.rearrangements import propose_date
from league.office.season_end import close_season
from league.seasons.operations import adjust_points
from league.transfer.league_file import league_rows
from tests.builders import Night, signed_in
from tests.visitor import Page

ODD = ["-1²", "9" * 30]
NUMBER = re.compile(r"\d+")
NAMED_BY_ID = [
    "Match",
    "Entrant",
    "Team",
    "Pub",
    "Player",
    "Registration",
    "Competition",
    "Role",
    "Round",
]
NAMED_BY_ID += ["Notice", "Adjustment", "Closure", "Proposal", "Import"]
# These are the league's, whichever season it is in.
OUTLAST_A_SEASON = {"League", "Account", "Role", "Notice", "Pub", "Closure", "TwoPeople"}
OUTLAST_A_SEASON |= {"Book", "Page"}  # the currency and how to pay; the rule book and minutes


def busy_league(name):
    night = Night(name=name)
    league, today = night.league, night.league.today()
    night.result("Plough", "Swan", darts=(1, 4), doms=(2, 2))
    night.result("Crown B", "Plough", darts=(1, 4), doms=(2, 2))
    later = night.add_match("Crown B", "Red Lion A", today + dt.timedelta(7))
    propose_date(later, today + dt.timedelta(14), by=night.away_captain)
    adjust_points(night.entrants["Swan"], -1, "Late card", by=HOST)
    close_pub(league.pubs.last(), today, today, by=HOST)
    invite_captain(night.match.home.team, "Pat", site="http://testserver/", by=HOST)
    league.notices.create(text="AGM", posted_on=today)
    night.season.registrations.filter(player__name="Ivy Ings").update(approved=False)
    night.season.imports.create(name="teams.csv", data=b"team,venue\nStar,The Star")
    cup = create_cup(night.season, "teams", Settings("The Cup"), by=HOST)
    set_entrants(cup, list(league.teams.all()), by=HOST)
    make_draw(cup, list(cup.competition.entrants.values_list("pk", flat=True)), by=HOST)
    night.winners(0)
    return night


@cache  # they take far longer to build than to run
def queries_for(league_id):
    found = league_rows(league_id).items()
    return {model: rows.order_by("pk").values().query.sql_with_params() for model, rows in found}


def rows_of(league):
    found = {}
    with connection.cursor() as cursor:
        for model, query in queries_for(league.pk).items():
            cursor.execute(*query)
            names = [field.attname for field in model._meta.concrete_fields]
            found[model] = [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
    return found


def forms_from(client, start):
    """Each kind of button on the pages that links lead to: its address, and what it sends."""
    waiting, seen, forms = [start], set(), {}
    for address in waiting:
        response = client.get(address, follow=True)
        if "html" not in response["Content-Type"]:
            continue
        here = response.wsgi_request.get_full_path()
        for control in Page(response.text).controls:
            form, name = control["form"] or {}, control.get("name")
            target = control.get("href") or control.get("formaction") or form.get("action") or ""
            target = urljoin(here, target).partition("#")[0]
            if not target.startswith(("/office/", "/matches/")):
                continue
            route = resolve(urlsplit(target).path).url_name
            data = {} if "href" in control else dict(form.get("boxes", {}))
            data.pop("csrfmiddlewaretoken", None)
            data |= {name: [control.get("value") or ""]} if name else {}
            kind = route, NUMBER.sub("", f"{sorted(data)}{name and data[name]}{data.get('action')}")
            if "href" not in control and form.get("method") == "post":
                forms.setdefault(kind, (target, data))
            elif kind not in seen:
                seen.add(kind)
                waiting.append(f"{target}?{urlencode(data, True)}" if data else target)
    return list(forms.values())


def filled_in(night, address, data):
    """Empty boxes would stop a form before it came to the field that is being tried."""
    swan = night.entrants["Swan"]
    likely = {"name": "Pat", "names": "Pat", "text": "Hello", "reason": "Late", "points": 1}
    likely |= {"table": "darts", "treatment": "expunge", "pub": swan.team.pub_id}
    likely |= {"team": swan.team_id if "transfer" in data else swan.pk}
    likely |= dict.fromkeys(["first", "date"], night.league.today() + dt.timedelta(20))
    likely |= {"paper_only": swan.team_id} if "days" in data else {}
    likely |= {key: swan.team.pub_id for key in data if key.startswith("venue")}
    return address, {k: sent if any(sent) else [str(likely.get(k, ""))] for k, sent in data.items()}


def with_each_number(text, others):
    for found in NUMBER.finditer(text):
        for other in others(int(found[0])):
            yield f"{text[: found.start()]}{other}{text[found.end() :]}"


def with_other_ids(address, data, twins):
    """The same request but for one id: in its address, a value, or its fields' names."""
    if "/rules/" in address:  # its numbers are points and places in a list
        return
    yield from ((other, data) for other in with_each_number(address, twins))
    for key, sent in data.items():
        if sent[0].isdecimal():
            yield from ((address, data | {key: [other]}) for other in twins(int(sent[0])))
    for number in {int(found) for key in data for found in NUMBER.findall(key)}:
        for other in twins(number):
            yield address, {re.sub(rf"(?<!\d){number}(?!\d)", str(other), k): data[k] for k in data}


def with_odd_values(address, data):
    """All at once, as each field is cleaned regardless. The last is often the button."""
    for value in ODD if data else []:
        yield address, data | {key: [value] for key in list(data)[:-1] or data}
    if len(data) > 1:
        yield address, dict.fromkeys(data, "")


def faults_in(client, requests, check=lambda: None, times=1):
    """Each request starts from the same state. `check` looks over any that wrote."""

    def watch(writes, execute, sql, *details):
        writes.append(sql.startswith(("INSERT", "UPDATE", "DELETE")))
        return execute(sql, *details)

    faults = []
    for address, data in requests:
        cookies, writes = deepcopy(client.cookies), []
        with transaction.atomic(), connection.execute_wrapper(partial(watch, writes)):
            try:
                for _ in range(times):
                    client.post(address, data)
                if any(writes):
                    check()
            except Exception as error:
                faults.append(f"{address} {data}: {error!r}")
            transaction.set_rollback(True)
        client.cookies = cookies
    return faults


def twins_between(ours, theirs):
    """The leagues were built alike. An id does not say what it is of, so it has several twins."""
    twins = defaultdict(set)
    for model in (model for model in ours if model.__name__ in NAMED_BY_ID):
        for our, their in zip(ours[model], theirs[model], strict=True):
            twins[our["id"]].add(their["id"])
    return lambda number: sorted(twins[number])


def require_apart(league, rival, untouched):
    assert rows_of(rival) == untouched
    ids = {model: {row.get("id") for row in rows} - {None} for model, rows in untouched.items()}
    for model, rows in rows_of(league).items():
        for field in (field for field in model._meta.fields if field.is_relation):
            assert not {row[field.attname] for row in rows} & ids.get(field.related_model, set())


def test_no_form_fails_or_reaches_another_league_or_a_closed_season(db):
    night, rival = busy_league("Our League"), busy_league("Rival League").league
    league, client = night.league, signed_in(night.secretary)
    found = forms_from(client, reverse("office", args=[league.slug]))
    forms = [filled_in(night, *form) for form in found]
    assert len(forms) > 50

    odd = (request for form in forms for request in with_odd_values(*form))
    assert faults_in(client, odd) == []
    assert faults_in(client, forms, times=2) == []

    theirs = rows_of(rival)
    twins = twins_between(rows_of(league), theirs)
    foreign = (request for form in forms for request in with_other_ids(*form, twins))
    assert faults_in(client, foreign, partial(require_apart, league, rival, theirs)) == []

    def season():
        return {
            m: rows for m, rows in rows_of(league).items() if m.__name__ not in OUTLAST_A_SEASON
        }

    def require_unchanged():
        assert not [m.__name__ for m, rows in season().items() if rows != closed[m]]

    close_season(night.season, by=HOST)
    closed = season()
    # Erasing a player reaches every season, and how cards are confirmed belongs to none.
    changes = [
        form for form in forms if not urlsplit(form[0]).path.endswith(("/erase/", "/confirming/"))
    ]
    assert faults_in(client, changes, require_unchanged) == []
