"""From an empty site to next season, by what is written on the screen and with no JavaScript.

Fourteen teams meet once, in two divisions that share every board. A win is 2 points in each of
the darts (7 games) and the doms (5 games).
"""

import datetime as dt
import re
from itertools import combinations

from django.utils import timezone

from league.clubs.operations import first_secretary_link

PUBS = ["Anchor", "Bell", "Crown", "Dolphin", "Eagle", "Fox", "Globe"]
DIVISIONS = {"Premier": [f"{pub} A" for pub in PUBS], "First": [f"{pub} B" for pub in PUBS]}
GAMES = {"Darts": 7, "Doms": 5}

POSTPONED = {"Bell A", "Crown A"}
MISSED = {"Anchor A", "Fox A"}  # by Anchor A
LEFT_UNPLAYED = [{"Eagle A", "Globe A"}, {"Eagle A", "Bell A"}]  # when Eagle A withdraw
WIPED_OUT, DOCKED = "Crown B", "Dolphin B"

CUP = ["Anchor A", "Fox B", "Bell A", "Globe B"]  # as they came out of the hat
CUP_ROUNDS = [
    {"Anchor A v Fox B": ("5-2", "2-3"), "Bell A v Globe B": ("4-3", "0-5")},
    {"Anchor A v Globe B": ("4-3", "2-3"), "Fox B v Bell A": ("6-1", "1-4")},
]


def games_won(team, rival, section):
    """Nearer the start of the alphabet is better, but for some upsets in the doms."""
    if {team, rival} in [MISSED, *LEFT_UNPLAYED]:
        return 0 if team in ("Anchor A", "Eagle A") else GAMES[section]
    if team > rival:
        return GAMES[section] - games_won(rival, team, section)
    gap = PUBS.index(rival[:-2]) - PUBS.index(team[:-2])
    return 4 + gap // 2 if section == "Darts" else 2 if gap == 3 else 3 + gap % 2


def final_table(division, section):
    """Played, won, drawn, lost, for, against and points."""
    teams = [team for team in DIVISIONS[division] if team != WIPED_OUT]
    table = {}
    for team in teams:
        games = [games_won(team, rival, section) for rival in teams if rival != team]
        played, won = len(games), sum(2 * each > GAMES[section] for each in games)
        points = 2 * won - 3 * ((team, section) == (DOCKED, "Darts"))
        against = played * GAMES[section] - sum(games)
        table[team] = [played, won, 0, played - won, sum(games), against, points]
    return table


def final_order(division):
    """Overall: each team with its points, split by games won less games lost."""
    darts, doms = (final_table(division, section) for section in GAMES)
    merit = {
        team: (darts[team][6] + doms[team][6], darts[team][4] + doms[team][4]) for team in darts
    }
    assert len(set(merit.values())) == len(merit)
    return [(team, merit[team][0]) for team in sorted(merit, key=merit.get, reverse=True)]


def shown_table(phone, division):
    rows = phone.page.locator(".standings", has_text=division).locator("tbody tr")
    cells = [row.locator("th, td").all_text_contents() for row in rows.all()]
    return {
        re.search(r"\w+ [AB]\b", name)[0]: [int(re.search(r"-?\d+", n)[0]) for n in figures]
        for _, name, *figures, _ in cells
    }


def go(secretary, page=None, drawer=None):
    secretary.open("/me/")
    if drawer:
        secretary.press(secretary.page.locator(".drawers summary", has_text=drawer))
    if page:
        secretary.tap(page, within=".desk", exact=False)


def on_the_slate(secretary, teams):
    go(secretary)
    if (pile := secretary.page.get_by_text("Chase them")).count():
        secretary.press(pile)
    job = secretary.page.locator(".job[id]")
    for team in teams:
        job = job.filter(has_text=team)
    return job


def set_up(secretary):
    field = secretary.page.get_by_label
    secretary.page.goto(first_secretary_link(secretary.site))
    secretary.tap("Sign in")
    field("League’s name").fill("Quay League")
    field("Season").fill("2026-27")
    secretary.tap("Next: the format")
    field("7 darts games and 5").check()
    secretary.tap("Next: the teams")
    lines = [f"{t}, The {t[:-2]}, 1, {name}" for name, teams in DIVISIONS.items() for t in teams]
    field("Teams and their pubs").fill("\n".join(lines))
    secretary.tap("Check the list")
    secretary.tap("Yes, add them")
    field("First match night").fill(str(timezone.localdate() - dt.timedelta(weeks=7)))
    field("Once").check()
    secretary.tap("Preview the fixtures")
    secretary.sees("42 matches on 7 nights")
    for night in secretary.page.locator(".day").all():
        hosts = night.locator(".teams > :first-child").all_inner_texts()
        assert len({team[:-2] for team in hosts}) == 6
    secretary.tap("Publish the fixtures")
    secretary.tap("Show my code")
    return secretary.texts(".recovery-code")[0]


def type_cards(secretary, pairs):
    """From the keyboard alone."""
    keyboard = secretary.page.keyboard
    secretary.page.locator("input:focus").wait_for()
    for match in secretary.texts(".slip strong"):
        home, away = match.split(" v ")
        for section in GAMES:
            if {home, away} in pairs:
                keyboard.type(f"{games_won(home, away, section)}-{games_won(away, home, section)}")
            keyboard.press("Tab")
    keyboard.press("Enter")
    secretary.sees(f"{len(pairs)} matches saved")


def postpone_and_play_later(secretary):
    job = on_the_slate(secretary, POSTPONED)
    secretary.press(job.locator("summary"))
    secretary.press(job.get_by_role("link", name="Postpone it"))
    secretary.tap("Postpone, with no date yet")
    go(secretary, "Find a date")
    secretary.press(secretary.page.locator(".keys button").first)
    secretary.sees("Moved from")
    secretary.tap("Open its card")
    home, away = re.findall(r"\w+ A", secretary.texts("h1")[0])[:2]
    secretary.tap("Or type just the match score")
    scores = [games_won(*sides, each) for each in GAMES for sides in [(home, away), (away, home)]]
    boxes = secretary.page.locator("main input[inputmode=numeric]:visible").all()
    for box, score in zip(boxes, scores, strict=True):
        box.fill(str(score))
    secretary.tap("Save the score")
    secretary.tap("Send the card")


def give_walkover(secretary):
    job = on_the_slate(secretary, MISSED)
    secretary.press(job.locator("summary"))
    secretary.press(job.get_by_role("link", name="Give a walkover"))
    secretary.tap("Anchor A did not turn up")


def withdraw(secretary, team, treatment):
    go(secretary, "Withdrawals", drawer="Who plays")
    secretary.page.get_by_label("Team", exact=True).select_option(team)
    secretary.page.get_by_label(treatment).check()
    secretary.tap("Show me the table")
    secretary.tap(f"Withdraw {team}")


def deduct(secretary):
    field = secretary.page.get_by_label
    go(secretary, "Deductions and bonuses")
    field("Team", exact=True).select_option(DOCKED)
    field("How many points?").fill("3")
    field("Darts (carried into Overall)").check()
    field("Reason").fill("Late cards")
    secretary.tap("Change the table")


def run_cup(secretary):
    """The final is level, at six games all."""
    page = secretary.page
    go(secretary, "Cups", drawer="The season")
    secretary.tap("Teams")
    page.get_by_label("Name of the cup").fill("Tankard")
    page.get_by_label("For first-round losers").check()
    secretary.tap("Next: who is in it")
    for team in {*DIVISIONS["Premier"], *DIVISIONS["First"]} - {*CUP, "Eagle A", WIPED_OUT}:
        page.get_by_label(team).uncheck()
    secretary.tap("Save the list")
    secretary.tap("Make the draw")
    secretary.press(page.get_by_role("link", name="Change the draw").first)
    for number, team in enumerate(CUP, 1):
        page.get_by_label(team).fill(str(number))
    secretary.tap("Save the draw")
    secretary.press(page.locator("a.tie").first)
    secretary.tap("Print a blank card")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == 1

    go(secretary, "Type in scores")
    for days_ago, scores in zip((4, 3), CUP_ROUNDS, strict=True):  # when nobody had a match
        night = timezone.localdate() - dt.timedelta(days=days_ago)
        for tie, (darts, doms) in scores.items():
            row = page.locator(".slip", has_text="Tankard").filter(has_text=tie)
            row.get_by_label("Darts").fill(darts)
            row.get_by_label("Doms").fill(doms)
            row.get_by_label("Played on").fill(str(night))
        secretary.tap("Save the scores")
        secretary.sees("2 matches saved")
    go(secretary, "Who went through?")
    page.get_by_label("Globe B").check()
    secretary.tap("Put them through")


def check_tables(player):
    for tab in (*GAMES, "Overall"):
        player.tap(tab, within="main")
        for division in DIVISIONS:
            shown = shown_table(player, division)
            if tab in GAMES:
                assert shown == final_table(division, tab)
            else:
                assert [(team, row[-1]) for team, row in shown.items()] == final_order(division)


def test_an_untidy_season_ends_with_the_right_tables_honours_and_promotions(phone):
    lost_phone, secretary, player = (phone(java_script_enabled=False) for _ in range(3))
    secretary.context.set_default_timeout(60_000)  # one step saves seven weeks of cards
    code = set_up(lost_phone)
    secretary.open("/")
    secretary.tap("Sign in")
    secretary.tap("Use a recovery code")
    secretary.page.get_by_label("Recovery code").fill(code)
    secretary.tap("Sign in")

    every_pair = [set(pair) for teams in DIVISIONS.values() for pair in combinations(teams, 2)]
    go(secretary, "Type in scores")
    type_cards(secretary, [p for p in every_pair if p not in [POSTPONED, MISSED, *LEFT_UNPLAYED]])
    postpone_and_play_later(secretary)
    give_walkover(secretary)
    withdraw(secretary, "Eagle A", "the rest are walkovers")
    withdraw(secretary, WIPED_OUT, "Strike out all their results")
    deduct(secretary)
    run_cup(secretary)

    go(secretary, "Close the season")
    secretary.tap("Close 2026-27")
    secretary.tap("Start it, and make the fixtures")
    secretary.tap("Preview the fixtures")
    secretary.tap("Publish the fixtures")
    # Two go up and two down, and Eagle A have taken one of the places down.
    premier, first = ([team for team, _ in final_order(each)] for each in DIVISIONS)
    premier.remove("Eagle A")
    player.open("/")
    assert set(shown_table(player, "Premier")) == {*premier[:-1], *first[:2]}
    assert set(shown_table(player, "First")) == {premier[-1], *first[2:]}

    player.tap("More")
    player.tap("Honours")
    winners = player.texts(".honours strong")
    assert [winners[0], winners[3], *winners[6:]] == [premier[0], first[0], "Globe B", "Fox B"]
    player.tap("The tables", exact=False)
    check_tables(player)
