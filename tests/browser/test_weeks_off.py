"""The weeks that are ticked as off stay the same weeks, whatever happens to the first night."""

import datetime as dt

from django.urls import reverse

from league.access.actors import HOST
from league.clubs.operations import add_team, appoint, create_league
from league.seasons.operations import add_division, create_season, enter_team
from league.seasons.presets import PRESETS

WEEK = dt.timedelta(weeks=1)


def test_back_and_retyping_the_first_night_keep_the_weeks_off(phone):
    league = create_league("Dates League", by=HOST)
    season = create_season(league, "Next", PRESETS["darts-and-doms"].rulebook, by=HOST)
    division = add_division(season, by=HOST)
    for name in ("Swan", "Bell", "Crown", "Plough"):
        enter_team(division, add_team(league, name, by=HOST), by=HOST)
    secretary = phone()
    secretary.open_as(appoint(league, None, by=HOST), reverse("make-fixtures", args=[league.slug]))
    page = secretary.page
    box = page.get_by_label("First match night")
    start = dt.date.fromisoformat(box.input_value()) + 3 * WEEK
    off = str(start + 2 * WEEK)

    def choose(first):
        box.fill(str(first))
        page.locator(f"[name=off][value='{first}']").wait_for()
        page.wait_for_function("() => !document.querySelector('.htmx-request, .htmx-settling')")

    def ticked():
        return [each.get_attribute("value") for each in page.locator("[name=off]:checked").all()]

    choose(start)
    page.locator(f"[name=off][value='{off}']").check()
    secretary.tap("Preview the fixtures")
    page.go_back()
    page.wait_for_selector("[name=off]:checked")
    assert (box.input_value(), ticked()) == (str(start), [off])

    # As when the month is typed a digit at a time.
    choose(start + 40 * WEEK + dt.timedelta(days=2))
    choose(start)
    assert ticked() == [off]
