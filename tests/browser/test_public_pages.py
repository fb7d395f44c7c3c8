"""A player, with no account, looking up their team."""

from urllib.parse import urlsplit

import pytest
from django.urls import reverse

from league.access.actors import HOST
from league.access.hosts import set_claim_phrase
from league.access.operations import new_link
from league.cards.availability import squad_link
from league.cards.markers import make_marker_code
from league.demo.about import add_demo_pages
from league.nights.door import draw
from league.nights.permissions import board_code
from league.scorer.models import TableGame
from league.scorer.operations import start_game
from scoring import Rules, Terms
from tests.builders import Night
from tests.config.test_routes import RULES
from tests.nights.evenings import on_boards, start_night
from tests.tables.leagues import Letters
from tests.tables.site import crawl, fill, is_page, route_of

NOT_PAGES = {
    "health",
    "service-worker",
    "manifest",
    "favicon",
    "sign-out",
    "demo-role",
    "night-link",
}
VIOLATIONS = """async (rules) => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    const { violations } = await axe.run({ ...rules, resultTypes: ["violations"], preload: false });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}"""
# Only colours differ in the dark.
RULES_IN = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}


def test_my_team_is_remembered_without_a_cookie(phone):
    fill(Night())
    player = phone()
    player.open("/")
    player.tap("Find my team")
    player.tap("Crown B")
    player.tap("My team", exact=False)
    player.tap("Table")
    player.tap("Doms")
    assert player.texts("tr.my-team th") == ["Crown B"]
    player.tap("My team")
    player.sees("Home to Red Lion A")
    assert player.context.cookies() == []


def unlinked_pages(night):
    """Those that a visitor is sent, or sees only with no signal."""
    secret = start_game(Terms(Rules.of("block"), ("A", "B")), [["A"], ["B"]], "")
    TableGame.objects.update(game=night.line(8).game)  # as it has moves to replay
    watch = f"/score/watch/{TableGame.objects.get().watch_key}/"
    unplayed = night.add_match("Red Lion A", "Plough")
    knockout = start_night(night, ["Ann Ash", "Bob Beech", "Eve Elm"], boards=1)
    draw(knockout, by=HOST)
    code = board_code(knockout, 1)
    set_claim_phrase("four quite different words for it")
    return [
        unplayed.get_absolute_url() + "print/",
        urlsplit(new_link(night.home_captain)).path,
        make_marker_code(unplayed, by=night.home_captain).get_absolute_url(),
        f"/score/play/{secret}/",
        watch,
        "/cards/no-signal/",
        squad_link(night.match.home.team, by=night.home_captain),
        *map(knockout.address, ["night", "night-tv", "join-night"]),
        knockout.address("night-board", code),
        knockout.address("board-score", code, on_boards(knockout)[0].pk, 1),
        "/host/claim/",
        reverse("about-picture", args=[night.league.slug]),
        reverse("about-page", args=[night.league.slug, "minutes"]),  # as it has documents
    ]


def test_no_public_page_breaks_an_axe_rule_in_light_or_dark(phone, client):
    axe = pytest.importorskip("axe_playwright_python.base")
    night = Night()
    fill(night)
    add_demo_pages(night.league)
    Letters("", name="Rival League")  # so that the home page is the list of leagues
    found = crawl(client, night, *unlinked_pages(night))
    public = {name for name, (who, _) in RULES.items() if "visitor" in who}
    assert sorted(public - set(map(route_of, found)) - NOT_PAGES) == []

    player = phone()
    player.context.add_init_script(axe.AXE_SCRIPT)
    broken = {}
    for address in (address for address, response in found.items() if is_page(response)):
        player.open(address)
        for scheme, rules in RULES_IN.items():
            player.page.emulate_media(color_scheme=scheme)
            if violations := player.page.evaluate(VIOLATIONS, rules):
                broken[address, scheme] = violations
    assert broken == {}
