"""What must always be true.

After each step the API's matches and tables are compared with the model. So are the pages of the
matches that it touched, and one or two of the `VIEWS`. Every view is compared when a season ends.
`phone` sees that no page fails and that a double tap ends as one. The steps themselves check what
only they can: that nobody's entry is replaced unseen, and that an erased name has gone.
"""

import csv
import datetime as dt
import io
import re
from collections import Counter
from contextlib import contextmanager
from itertools import combinations

from django.db import transaction

from tests.simulator import model, site
from tests.simulator.model import AWAY, HOME, SIDES, Match, Unknown
from tests.simulator.phone import expect, expect_same, words
from tests.simulator.world import ZONE

VIEWS, ALWAYS = [], []
COLUMNS = ("position", "played", "won", "drawn", "lost", "for", "against", "points")
DAY = r"[A-Z][a-z]{2} \d{1,2} [A-Z][a-z]{2}"


def view(function):
    """Marks a function that compares some page, feed, print or download with the model."""
    VIEWS.append(function)
    return function


def always(function):
    """Marks a feature's own check, to be made after every step."""
    ALWAYS.append(function)
    return function


def check(world):
    listed = read_matches(world)
    if world.season.cups:
        adopt(world, lambda match: match.cup and not match.begun, listed, dates_too=False)
    for tie in world.matches:
        if tie.first_leg and tie.first_leg.has_result and not tie.has_result:
            # It loses its night if the first leg was played later than that.
            tie.date, tie.planned_for = Unknown(tie.date, None), Unknown()
    _check_matches(world, listed)
    _check_tables(world)
    _check_clashes(world)
    for cup in world.season.cups:
        _check_cup(world, cup)
    for match in dict.fromkeys(world.touched):
        if match in world.matches:
            check_match_page(world, match)
    for each in ALWAYS:
        each(world)


def check_a_view(world):
    world.rng.choice(VIEWS)(world)


def check_everything(world):
    for each in VIEWS:
        each(world)
    wrong = site.wrong_totals()
    expect(not wrong, f"Stored totals differ from a rebuild: {wrong}")


@contextmanager
def undone(world, *addresses):
    """What is done in this block must leave nothing that a visitor can see."""

    def look():
        pages = (world.api("matches"), world.api("standings"), *addresses)
        return {address: world.visitor.open(address).text for address in pages}

    before, clashes = look(), world.clashes
    yield
    for address, text in look().items():
        _expect_same_text(f"{address} after an undo", text, before[address])
    world.clashes = clashes


@contextmanager
def rolled_back(world):
    """For trying something that the model does not follow."""
    touched = list(world.touched)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    world.touched = touched


def _expect_same_text(what, shown, expected):
    if shown != expected:
        at = next((n for n, c in enumerate(shown) if c != expected[n : n + 1]), len(shown))
        near = slice(max(at - 200, 0), at + 200)
        expect_same(what, shown[near], expected[near])


def day(date):
    return f"{date:%a} {date.day} {date:%b}"


def _date(text):
    return text and dt.date.fromisoformat(text)


def read_matches(world):
    """But for the nights' ties, which `steps.nights` compares."""
    listed = world.visitor.open(world.api("matches")).response.json()["matches"]
    nights = [night.slug for night in world.season.nights]
    return {each["id"]: each for each in listed if each["competition"]["slug"] not in nights}


def adopt(world, may_change, listed=None, *, dates_too=True):
    """Take the site's word on which matches there are, after it has drawn some."""
    listed, matches = listed or read_matches(world), world.season.matches
    for match in filter(may_change, world.matches):
        shown = listed.get(match.id)
        if not shown or _sides(world, shown) != match.sides:
            del matches[match.id]
        elif dates_too:
            match.request = match.request if _date(shown["date"]) == match.date else None
            match.date = match.planned_for = match.pub = Unknown()
    for id in sorted(listed.keys() - matches.keys()):
        shown = listed[id]
        cup = _cup(world, shown)
        slug = shown["competition"]["slug"]
        rules = cup.rules if cup else world.season.rules_of(slug)
        new = Match(id, slug, _sides(world, shown), rules, Unknown(), Unknown(), Unknown(), cup)
        new.round = shown["round"] if cup else ""
        if new.round.endswith("second leg"):
            first = slug, new.round.replace("second", "first"), new.sides[::-1]
            found = [m for m in matches.values() if (m.competition, m.round, m.sides) == first]
            expect(found, f"{new} is a second leg, with no first")
            new.first_leg = found[0]
        if may_change(new):
            matches[id] = new


def _cup(world, shown):
    slug = shown["competition"]["slug"]
    return next((cup for cup in world.season.cups if slug.startswith(cup.slug)), None)


def _sides(world, shown):
    cup = _cup(world, shown)
    known = {side.name: side for side in (cup.sides if cup else world.entrants)}
    names = [shown["home"]["name"], shown["away"]["name"]]
    expect(set(names) <= known.keys(), f"A match has sides {names}, not among {list(known)}")
    return tuple(map(known.get, names))


def _check_matches(world, listed):
    expect_same("The matches in the API", sorted(listed), sorted(m.id for m in world.matches))
    for match in world.matches:
        shown = listed[match.id]
        found = {
            "date": _date(shown["date"]),
            "planned_for": _date(shown["planned_for"]),
            "pub": shown["venue"] and shown["venue"]["name"],
        }
        for name, value in found.items():
            if isinstance(held := getattr(match, name), Unknown) and held.allows(value):
                setattr(match, name, value)
            expect_same(f"The {name} of {match}", value, getattr(match, name))
        sides = f"{shown['home']['name']} v {shown['away']['name']}"
        expect_same(f"The sides of {match}", sides, match.title)
        expect_same(f"The status of {match}", shown["status"], match.status(world.today))
        expect_same(f"Who was absent from {match}", shown["absent"] or "", match.absent)
        scores = {
            key: model.Score((each["home"], each["away"]), each["legs"] and tuple(each["legs"]))
            for key, each in shown["scores"].items()
        }
        expect_same(f"The score of {match}", scores, match.scores())


def divisions(world):
    return sorted({team.division for team in world.entrants})


def expected_table(world, division, key, as_at=None):
    teams = [team for team in world.entrants if team.division == division]
    return model.table(world.season, teams, key, as_at)


def expect_rows(what, rows, expected):
    """Compares a table in the API with the model's."""
    expect_same(
        f"{what}, as {COLUMNS}",
        {row["team"]: [row[name] for name in COLUMNS] for row in rows},
        {team.name: [row[name] for name in COLUMNS] for team, row in expected.items()},
    )


def _check_tables(world):
    tables = world.visitor.open(world.api("standings")).response.json()["standings"]
    shown = {(each["division"]["slug"], each["table"]["key"]): each["rows"] for each in tables}
    wanted = [(slug, key) for slug in divisions(world) for key in world.season.rules.tables]
    expect_same("The tables", sorted(shown), sorted(wanted))
    for (division, key), rows in shown.items():
        expected = expected_table(world, division, key)
        expect_rows(f"The {key} table of {division}", rows, expected)
        forms = {row["team"]: row["form"] for row in rows}
        for team in expected:
            if (form := _form(world, team, key)) is not None:
                expect_same(f"The form of {team} in the {key} table", forms[team.name], form)


def _form(world, team, key):
    """None if the dates do not give its results an order."""
    results = [m for m in world.matches if m.has_result and not m.cup and team in m.sides]
    nights = {match.night for match in results}
    if None in nights or len(nights) < len(results):
        return None
    form = ""
    for match in sorted(results, key=lambda match: match.night):
        if match.night <= world.today:  # not a walkover given in advance
            got = model.outcome(match.rules, key, match, match.sides.index(team))
            form += "W" * got["won"] + "D" * got["drawn"] + "L" * got["lost"]
    return form[-5:]


def _check_clashes(world):
    """A new clash was chosen by the secretary after a warning, or else their desk shows it."""
    now = model.clashes(world.season, world.boards)
    for (date, need), matches in now.items():
        is_new = (date, need) not in world.clashes and not world.clash_chosen
        if is_new and date >= world.today and not any(match.has_result for match in matches):
            slate = world.office().page.text
            expect("Fixtures that clash" in slate, f"No warning that {matches} need {need}, {date}")
    world.clashes = set(now)


def expect_no_new_clash(world):
    """After a step that chooses dates, and so has no excuse for one."""
    _check_matches(world, read_matches(world))
    for (date, need), matches in model.clashes(world.season, world.boards).items():
        expect((date, need) in world.clashes, f"{matches} all need {need} on {date}, unwarned")


def groups_of(world, cup):
    """The matches of each group."""
    ties, groups = [m for m in world.matches if m.cup is cup and m.in_group], {}
    for tie in ties:
        members = frozenset(side for m in ties if set(m.sides) & set(tie.sides) for side in m.sides)
        groups.setdefault(members, []).append(tie)
    expect_same(f"How many groups the {cup.name} has", len(groups), cup.groups)
    all_play_all = Counter(frozenset(pair) for each in groups for pair in combinations(each, 2))
    expect_same("The group matches", Counter(frozenset(m.sides) for m in ties), all_play_all)
    return list(groups.values())


def group_state(cup, matches):
    """Who is through from this group, and who needs a play-off for the next place."""
    through = []
    if all(match.has_result for match in matches):
        for level in model.group_places(cup, matches):
            if len(through) < cup.qualifiers and level[1:]:
                return through, level
            through += level[: cup.qualifiers - len(through)]
    return through, []


def cup_state(world, cup, slug):
    """In a cup or its plate: who is out, and the ties that are not settled."""
    ties = [m for m in world.matches if m.cup is cup and m.competition == slug and m.decides]
    out, waiting = [side for t in ties for side in t.losers()], [t for t in ties if not t.losers()]
    for matches in groups_of(world, cup) if slug == cup.slug else ():
        through, _ = group_state(cup, matches)
        if len(through) < cup.qualifiers:
            waiting += matches
        else:
            out += {side for match in matches for side in match.sides} - set(through)
    return out, waiting


def _check_cup(world, cup):
    knocked_out, waiting = cup_state(world, cup, cup.slug)
    left = [side for side in cup.sides if side not in knocked_out]
    expect(waiting or len(left) < 2, f"{left} are still in the {cup.name}, with no tie to play")
    for slug in {match.competition for match in world.matches if match.cup is cup}:
        out, ties = cup_state(world, cup, slug)
        sides = [side for tie in ties if tie.decides for side in tie.sides]
        expect(len({*out, *sides}) == len(out) + len(sides), f"{slug} has {ties}; out: {out}")
        expect(slug == cup.slug or set(sides) <= set(knocked_out), f"The plate has {ties}")
    through = [side for each in groups_of(world, cup) for side in group_state(cup, each)[0]]
    for tie in (match for match in world.matches if match.cup is cup and match.decides):
        expect(not cup.groups or set(tie.sides) <= set(through), f"{tie}, but {through} qualified")
        has_two = cup.two_legs == "always" or (cup.two_legs and tie.round != "Final")
        expect_same(f"The legs of {tie}, a {tie.round}", len(tie.legs), 1 + bool(has_two))


def check_match_page(world, match):
    page = world.visitor.open(world.public(f"matches/{match.id}/"))
    status = match.status(world.today)
    wanted = [match.title, f"{day(match.date)} {match.date.year}" if match.date else "No date"]
    wanted += [match.pub] if match.pub else []
    sections = match.rules.sections.values()
    for section, (home, away) in zip(sections, match.shown_scores(), strict=False):
        wanted.append(f"{section.name} {home}–{away}")
    _expect_in(page.address, page.text, *wanted)
    for mark in ("provisional", "disputed"):
        marked = f"result is {mark}" in page.text
        expect(marked == (status == mark), f"{match} is {status}, but: {page.text}")
    if match.absent:
        return
    rows = {
        int(found[1]): said
        for address, said in page.links
        if (found := re.search(r"/games/(\d+)/$", address))
    }
    winners = {
        number: int("✓" not in said.partition("<strong")[0])
        for number, said in rows.items()
        if "✓" in said
    }
    played = {n: game.winner for n, game in match.card.played.items() if game.winner is not None}
    expect_same(f"The winners of the games of {match}", winners, played)
    for (number, _, _), player in match.card.named.items():
        begun = {match.games[each].section for each in match.card.played}
        if match.has_result or match.games[number].section in begun:  # or it may be secret
            _expect_in(f"Game {number} of {match}", words(rows.get(number, "")), player.name)


def _expect_in(where, text, *wanted):
    for each in wanted:
        expect(each in text, f'{where} should say "{each}", but says: {text[:2500]}')


def _fixture_lines(world, page):
    """Compares each match in a page's lists, and gives their ids."""
    night, ids = None, []
    pattern = r'<h3[^>]*>(.*?)</h3>|<a class="fixture[^>]*?/matches/(\d+)/"[^>]*>(.*?)</a>'
    for heading, id, said in re.findall(pattern, page.html, re.S):
        if not id:
            night = re.search(DAY, words(heading))
            continue
        match, line = world.season.matches.get(int(id)), words(said)
        expect(match and match.stands, f"{page.address} lists {line}, which should have gone")
        where, status = f"{match} at {page.address}", match.status(world.today)
        expect_same(f"The night of {where}", night and night[0], match.date and day(match.date))
        scores = zip(match.rules.sections.values(), match.shown_scores(), strict=False)
        _expect_in(where, line, match.title, *(f"{s.name} {h} {a}" for s, (h, a) in scores))
        if match.pub and not match.begun and not match.used:
            _expect_in(where, line, f"at {match.pub}")
        for mark, is_so in (("Forfeited", match.card.forfeited), ("Walkover", match.is_walkover)):
            is_said = mark in line.replace("Neither side turned up", "Walkover")
            expect(is_said == is_so, f"{where} should {'not ' * (not is_so)}say {mark}: {line}")
        for mark in ("provisional", "disputed"):
            expect((mark in line.lower()) == (status == mark), f"{where} is {status}: {line}")
        ids.append(match.id)
    return ids


@view
def results_and_fixtures(world):
    for path, has_result in (("results/", True), ("fixtures/", False)):
        ids = _fixture_lines(world, world.visitor.open(world.public(path)))
        wanted = [match.id for match in world.matches if match.has_result == has_result]
        expect_same(f"The matches in {path}", sorted(ids), sorted(wanted))


@view
def team_page(world):
    if (team := world.pick(world.playing)).slug:  # a singles player has none
        check_team_page(world, team)


def check_team_page(world, team):
    page = world.visitor.open(world.public(f"teams/{team.slug}/"))
    results = {m.id for m in world.matches if m.has_result and team in m.sides}
    expect_same(f"Results left off {page.address}", results - {*_fixture_lines(world, page)}, set())
    squad = [words(said) for to, said in page.links if re.search(r"/players/\d+/$", to)]
    expect_same(f"The squad of {team}", sorted(squad), sorted(p.name for p in world.squad(team)))


def _check_drawn_table(world, address, key, shown_divisions, as_at=None):
    page, shown = world.visitor.open(address), {}
    for row in re.findall(r"<tr[^>]*>\s*<td.*?</tr>", page.html, re.S):
        place, name, played = map(words, re.findall(r"<t[dh][^>]*>(.*?)</t[dh]>", row, re.S)[:3])
        points = words(re.findall(r'(?:class="points"|<strong)[^>]*>(.*?)</td>', row, re.S)[0])
        team = next((team for team in world.entrants if name.startswith(team.name)), name)
        shown[team] = [int(re.match(r"-?\d+", cell)[0]) for cell in (place, played, points)]
    expected = {
        team: [row["position"], row["played"], row["points"]]
        for division in shown_divisions
        for team, row in expected_table(world, division, key, as_at).items()
    }
    expect_same(f"Position, played and points at {address}", shown, expected)
    return page


@view
def table_pages(world):
    key, every = world.pick(world.season.rules.tables), divisions(world)
    path = world.pick(["", "print/"])
    _fixture_lines(
        world, _check_drawn_table(world, world.public(f"{path}?table={key}"), key, every)
    )


@view
def embedded_table(world):
    key, division = world.pick(world.season.rules.tables), world.pick(divisions(world))
    address = f"/embed/{world.league}/?division={division}&table={key}"
    _check_drawn_table(world, address, key, [division])


@view
def past_table(world):
    key, division = world.pick(world.season.rules.tables), world.pick(divisions(world))
    check_past_table(world, division, key, world.today - dt.timedelta(world.rng.randint(1, 21)))


def check_past_table(world, division, key, date):
    address = world.public(f"divisions/{division}/?after={date}&table={key}")
    _fixture_lines(world, _check_drawn_table(world, address, key, [division], date))


@view
def printed_fixtures(world):
    def is_called_off(match):
        left = [team.withdrawn_on for team in match.sides if team.withdrawn]
        return left and match.absent and not (match.date and match.date < min(left))

    page, shown = world.visitor.open(world.public("fixtures/print/")), Counter()
    league = [match for match in world.matches if not match.cup and not is_called_off(match)]
    for heading, lines in re.findall(r"<section[^>]*>\s*<h2>(.*?)</h2>(.*?)</sec", page.html, re.S):
        night, text = re.search(DAY, heading), words(lines)
        for home in world.entrants:
            for away in world.entrants:
                title = f"{home.name} v {away.name}"
                shown[title, night and night[0]] += text.count(title)
    expected = Counter((match.title, match.date and day(match.date)) for match in league)
    expect_same("Extra matches in the printed fixtures", shown - expected, Counter())
    expect_same("Matches left off the printed fixtures", expected - shown, Counter())


@view
def calendar(world):
    feed = world.visitor.open(world.public("fixtures.ics")).html.replace("\r\n ", "")
    events = {}
    for block in feed.split("BEGIN:VEVENT")[1:]:
        event = dict(re.findall(r"^([A-Z]+)[^:\r]*:(.*)\r$", block.replace("\\", ""), re.M))
        if found := re.search(r"/matches/(\d+)/", event.get("URL", "")):
            events[int(found[1])] = event
    dated = {match.id: match for match in world.matches if match.date or match.planned_for}
    expect_same("The matches in the calendar", sorted(events), sorted(dated))
    for id, match in dated.items():
        event, where = events[id], f"{match} in the calendar"
        start = dt.datetime.combine(match.date or match.planned_for, dt.time(20), ZONE)
        expect_same(where, event["DTSTART"], f"{start.astimezone(dt.UTC):%Y%m%dT%H%M%SZ}")
        is_off = match.is_walkover or not match.date
        expect_same(where, event["STATUS"], "CANCELLED" if is_off else "CONFIRMED")
        _expect_in(where, event["SUMMARY"], match.title)
        _expect_in(where, event.get("LOCATION", ""), match.pub or "")
        says = [event.get(name) for name in ("DTSTART", "STATUS", "SUMMARY", "LOCATION")]
        said, sequence = world.events.get(event["UID"], (says, 0))
        expect(
            int(event["SEQUENCE"]) >= sequence + (said != says),
            f"{where} has changed from {said} to {says}, but its SEQUENCE has not risen",
        )
        world.events[event["UID"]] = says, int(event["SEQUENCE"])


def download(world, name):
    text = world.visitor.open(world.public(f"downloads/{name}.csv")).html
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


@view
def downloaded_matches(world):
    def identity(match):
        return str(match.date or ""), match.sides[HOME].name, match.sides[AWAY].name

    league = [match for match in world.matches if not match.cup]
    expect_same(
        "fixtures.csv",
        sorted((r["date"], r["home"], r["away"], r["venue"]) for r in download(world, "fixtures")),
        sorted((*identity(match), match.pub or "") for match in league),
    )
    keys = list(world.season.rules.sections)
    scores = [f"{side}_{key}" for key in (keys if keys[1:] else ["score"]) for side in SIDES]
    rows = download(world, "results")
    expect_same(
        "results.csv",
        sorted(tuple(row[name] for name in ("date", *SIDES, "absent", *scores)) for row in rows),
        sorted(
            (*identity(match), match.absent, *(str(n) for pair in shown for n in pair))
            for match in league
            if (shown := [score.games for score in match.scores().values()])
        ),
    )


@view
def averages(world):
    """A player has a row for each division and game, and namesakes cannot be told apart."""
    counts = ("played", "won", "180s", "eights", "games_chalked")
    shown, expected = Counter(), Counter()
    for row in download(world, "averages"):
        name = row["player"].partition(" (")[0]
        shown.update({(name, count): int(row.get(count) or 0) for count in counts})
        shown[name, "average"] += round(100 * float(row.get("three_dart_average") or 0))
    for division in divisions(world):
        matches = [m for m in world.matches if m.competition == division]
        for player, total in model.figures(matches).items():
            expected.update({(player.name, count): total[count] for count in counts})
            expected[player.name, "average"] += round(100 * round(float(total["average"]), 2))
    expect_same("What differs in the averages", shown - expected, expected - shown)


def _own_night(matches, nearest):
    """The nearest of the league's own nights, unless several other matches make a week first."""
    own = [match.date for match in matches if not match.cup and not match.planned_for]
    if (night := nearest(own, default=None)) is None:
        return None
    strays = [match.night for match in matches if nearest(match.night, night) != night]
    return None if strays[1:] and abs(nearest(strays) - night).days > 5 else night


@view
def round_up(world):
    """It tells of the latest match night and the next, whatever was played early or put back."""

    def line(match):
        figures = zip(*match.shown_scores(), strict=True)
        home, away = (f"{first}{''.join(f'({n})' for n in rest)}" for first, *rest in figures)
        return f"{match.sides[HOME].name} {home}, {match.sides[AWAY].name} {away}"

    text = world.visitor.open(world.public("round-up/")).text
    played = [m for m in world.matches if m.has_result and m.night and m.night <= world.today]
    league = [match for match in played if not match.cup and match.absent != "both"]
    last = _own_night(played, max)
    since = last or max((match.night for match in played), default=None)
    _expect_in("The round-up", text, *(line(match) for match in league if match.night >= since))
    if last:
        recent = {line(match) for match in played if (last - match.night).days < 6}
        stale = [each for each in map(line, league) if each not in recent and each in text]
        expect(not stale, f"The round-up of {last} still has {stale}")

    coming = [m for m in world.matches if not m.has_result and m.date and m.date >= world.today]
    if last == world.today:  # so the rest of tonight's do not stand for next week
        coming = [match for match in coming if match.date > last]
    if not world.season.closed and (night := _own_night(coming, min)):
        _expect_in("The round-up", text, *(m.title for m in coming if m.date <= night))


@view
def brackets(world):
    for cup in world.season.cups:
        page = world.visitor.open(world.public(f"cups/{cup.slug}/"))
        boxes = {address: words(said) for address, said in page.links}
        for tie in (match for match in world.matches if match.cup is cup):
            box = boxes.get(world.public(f"matches/{tie.id}/"), "")
            _expect_in(f"{tie} in its bracket", box, *(side.name for side in tie.sides))
            if tie.has_result and not tie.absent:
                figures = [str(sum(each)) for each in zip(*tie.shown_scores(), strict=True)]
                pattern = rf" {figures[HOME]} v .* {figures[AWAY]}\b"
                expect(re.search(pattern, box), f"{tie} ended {figures}, but its box says: {box}")
        out, waiting = cup_state(world, cup, cup.slug)
        if not waiting:
            winners = (f"Won by {side.name}" for side in cup.sides if side not in out)
            _expect_in(page.address, page.text, *winners)


@view
def closed_seasons(world):
    for address, before in world.past.items():
        _expect_same_text(f"{address}, of a closed season", history(world, address), before)


def history(world, address):
    """What a closed season's API says, less what time or an erasure may still change."""
    found = world.visitor.open(address).response.json()
    for match in found.get("matches", ()):
        del match["status"]
        match |= {side: match[side]["slug"] and match[side] for side in SIDES}
    rows = [row | {"form": ""} for table in found.get("standings", ()) for row in table["rows"]]
    return str(found.get("matches") or rows)


@view
def any_page(world):
    """Someone wanders from link to link."""
    phone, start = world.pick(
        [
            (world.visitor, world.public("more/")),
            (world.visitor, world.public()),
            (world.secretary, f"/office/{world.league}/"),
            *((phone, "/cards/") for phone in list(world.captains.values())[:1]),
        ]
    )
    page = phone.open(start)
    for _ in range(3):
        onward = [to for to, _ in page.links if re.match(r"/(leagues|office|cards|matches)/", to)]
        # A card that was never opened cannot be, once its season is closed.
        shunned = r"\.(zip|xlsx)$" + "|^/cards/" * world.season.closed
        if onward := [to for to in onward if not re.search(shunned, to)]:
            page = phone.open(world.pick(onward))
