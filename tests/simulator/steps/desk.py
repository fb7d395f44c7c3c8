"""The secretary's desk: paper cards, imports, deductions, withdrawals and changes of rules."""

import copy
import csv
import datetime as dt
import io
import re
from collections import Counter

from tests.simulator import checks
from tests.simulator.model import (
    HOME,
    MERIT,
    PLAY_OFF,
    SECRETARY,
    Adjustment,
    PlayOffPlace,
    level_before_a_play_off,
)
from tests.simulator.phone import expect, expect_same, words
from tests.simulator.steps.cards import as_typed, invent_scores, is_due, match_page, open_card
from tests.simulator.steps.fixtures import add_a_late_team
from tests.simulator.world import NotNow, step

TIE_BREAKS = [name for name in MERIT if name != "points"]


def type_in(world, matches):
    """Type a new score for each, on the sheet of the first one's week."""
    secretary = world.office(f"week/?of={matches[0].date or ''}")
    button, fill, typed = secretary.page.button("Save the scores"), {}, {}
    for match in matches:
        boxes = score_boxes(button, match)
        expect(boxes or match is not matches[0], f"Type in scores has no row for {match}")
        if not boxes:
            continue
        expect(match.title in secretary.page.text, f"Type in scores does not name {match}")
        typed[match] = {}
        for key, score in invent_scores(world, match).items():
            fill[boxes.pop(0)] = "{}-{}".format(*(score.legs if match.in_legs else score.games))
            if with_legs := bool(boxes) and "legs" in boxes[0]:
                fill[boxes.pop(0)] = "{}-{}".format(*score.legs) if score.legs else ""
            typed[match][key] = as_typed(match, key, score, with_legs)
        if all(button.form.boxes[box] == [fill.get(box)] for box in score_boxes(button, match)):
            typed[match] = match.card.typed  # a row left as it was keeps legs that it does not show
    if secretary.attempt(button, fill):
        early = [match for match in typed if match.date and match.date > world.today]
        expect(not early, f"A score for {early}, in a future week, got no warning")
    else:
        moving = [match for match in typed if not match.date or match.date > world.today]
        expect(moving, f"The scores were refused: {secretary.page.problems}")
        secretary.tap("Save the scores")
    for match, scores in typed.items():
        match.card.typed = scores
        match.send(SECRETARY, world.today)
        world.note(f"{match}: {match.shown_scores()}")


def score_boxes(button, match):
    row = re.compile(rf"m{match.id}-(?!seen|sides|warned|night)")
    return [name for name in button.form.boxes if row.match(name)]


def awaits_paper(world, match):
    return is_due(world, match) and not match.begun


def overdue(world):
    return [
        match
        for match in world.matches
        if awaits_paper(world, match) and (match.cup or not any(t.withdrawn for t in match.sides))
    ]


@step(4)
def type_in_cards(world):
    first = world.pick_match(lambda match: awaits_paper(world, match), cups=True)
    others = [match for match in overdue(world) if match is not first and not match.cup]
    type_in(world, [first, *others[: world.rng.randint(0, 2)]])


@step()
def type_in_a_future_week(world):
    type_in(world, [world.pick_match(lambda m: not m.begun and m.date and m.date > world.today)])


def was_typed_in(match):
    card = match.card
    on_paper = card.sent_by == SECRETARY and not (card.signed or card.played or card.absent)
    return on_paper and match.date


@step(after="type_in_a_future_week")
def correct_a_typed_score(world):
    type_in(world, [world.pick_match(was_typed_in)])


@step(after="type_in_a_future_week")
def remove_a_typed_score(world):
    match = world.pick_match(was_typed_in)
    secretary = world.office(f"week/?of={match.date}")
    button = secretary.page.button("Save the scores")
    secretary.press(button, dict.fromkeys(score_boxes(button, match), ""))
    match.empty(world.today)
    world.clash_chosen = True  # it goes back to its own night


def results_sheet(world, matches):
    """A sheet of new scores for these matches, and what the site should then know of them."""
    keys, rows, typed = list(world.season.rules.sections), [], {}
    for match in matches:
        scores = invent_scores(world, match)
        row = {"date": f"{match.date:%d/%m/%Y}", "home": match.sides[0], "away": match.sides[1]}
        for key, score in scores.items():
            games, legs = (key, f"{key}_legs") if keys[1:] else ("score", "legs")
            row |= {f"home_{games}": score.games[0], f"away_{games}": score.games[1]}
            if match.rules.uses_legs:
                row |= {f"home_{legs}": score.legs[0], f"away_{legs}": score.legs[1]}
        rows.append(row)
        typed[match] = {k: as_typed(match, k, s, match.rules.uses_legs) for k, s in scores.items()}
    text = io.StringIO()
    sheet = csv.DictWriter(text, max(rows, key=len), delimiter=world.pick(",\t"))
    sheet.writeheader()
    sheet.writerows(rows)
    return text.getvalue(), typed


def import_sheet(world, text):
    secretary = world.office("import/")
    secretary.tap("Show what it holds", {"pasted": text})
    if asking := secretary.page.offers("Use th"):
        choices = asking[0].form.choices
        # A result on a card is replaced, and one that an earlier sheet gave is kept.
        fill = {name: "keep" for name in choices if "remove" in choices[name]}
        fill |= {name: "overwrite" for name in choices if "overwrite" in choices[name]}
        expect(fill, f"An import asks a needless question: {secretary.page.text}")
        secretary.attempt(asking[0], fill)
    secretary.tap("Import it")


def can_be_imported(world, match):
    """A row is known by its sides and date."""
    twins = [m for m in world.season.matches.values() if m.sides == match.sides and not m.cup]
    is_clear = [twin.date for twin in twins].count(match.date) == 1
    return is_clear and match.date and match.date <= world.today and not match.kept_games


@step(2)
def import_some_results(world):
    first = world.pick_match(lambda match: not match.begun and can_be_imported(world, match))
    others = [m for m in overdue(world) if m is not first and not m.cup]
    matches = [first, *[m for m in others if can_be_imported(world, m)][:2]]
    text, typed = results_sheet(world, matches)
    import_sheet(world, text)
    for match, scores in typed.items():
        match.card.typed, match.imported = scores, True
        match.send(SECRETARY, world.today)


@step(2, after="play_early")
def import_over_a_result_and_undo_that(world):
    def suits(match):
        only_typed = match.card.typed and not match.card.played
        return only_typed and not match.absent and can_be_imported(world, match)

    match = world.pick_match(suits)
    text, typed = results_sheet(world, [match])
    if all(score.games == match.card.typed[key].games for key, score in typed[match].items()):
        raise NotNow

    def captains_view():
        """The foot of the card, which says who has signed it."""
        return words(open_card(world, match, HOME).page.html.partition('id="send"')[2])

    seen = captains_view()
    with checks.undone(world, match_page(world, match)):
        before = match.card.copy()
        import_sheet(world, text)
        match.card.typed = typed[match]
        match.send(SECRETARY, world.today)
        undo = world.secretary.page.button("Undo this import")
        checks.check(world)
        world.secretary.press(undo)
        match.card = before
    expect_same("The card after an undo", captains_view(), seen)


@step(after="play_early")
def import_the_seasons_own_results(world):
    """That changes nothing."""
    world.pick(match for match in world.matches if match.has_result and not match.cup)
    text = world.visitor.open(world.public("downloads/results.csv")).html
    secretary = world.office("import/")
    secretary.tap("Show what it holds", {"pasted": text.removeprefix("\ufeff")})
    page = secretary.page
    quiet = (
        not page.offers("Import it") and not page.offers("Use th") and "put right" not in page.text
    )
    expect(quiet, f"The season's own results are not taken as they are: {page.text}\n{text}")


@step(2)
def deduct_or_add_points(world):
    team, table = world.pick(world.playing), world.pick(world.season.rules.tables)
    points, blamed = world.pick([-3, -1, 2]), world.pick(world.squad(team))
    reason = f"Ruling {len(world.story)}, about {blamed.name}"
    fill = {"team": team.name, "sign": points // abs(points), "points": abs(points)}
    world.office("points/").tap("Change the table", fill | {"table": table, "reason": reason})
    world.season.adjustments.append(Adjustment(team, table, points, world.today, reason))
    world.note(f"{points} for {team} in {table}")
    checks.check_past_table(world, team.division, table, world.today - dt.timedelta(days=1))


@step(2, after="deduct_or_add_points")
def remove_a_deduction(world):
    """Half the time it is put back."""
    adjustment = world.pick(each for each in world.season.adjustments if not each.team.withdrawn)
    secretary, ruling = world.office("points/"), adjustment.reason.partition(",")[0]
    forms = re.findall(r'action="([^"]*/remove/[^"]*)"(.*?)</form>', secretary.page.html, re.S)
    address = next(to for to, said in forms if f"{ruling}," in said)
    if world.chance(0.5):
        secretary.tap(at=address)
        world.season.adjustments.remove(adjustment)
        return
    with checks.undone(world):
        secretary.tap(at=address)
        secretary.tap("Undo")
    checks.check_past_table(world, adjustment.team.division, adjustment.table, adjustment.date)


@step(3, after="type_in_cards")
def play_off_for_a_place(world):
    """Sometimes it is taken back, which leaves a play-off among the tie-breaks."""
    season = world.season
    key, level = world.pick(
        (key, level)
        for division in checks.divisions(world)
        for teams in [[team for team in world.entrants if team.division == division]]
        for key in season.rules.tables
        for level in level_before_a_play_off(season, teams, key)
    )
    level, division = world.shuffled(level), level[0].division
    world.note(f"{level} in {key}")
    secretary = world.office(f"play-offs/?division={division}&table={key}")
    labels = re.findall(r'for="id_(place-\d+)"[^>]*>(.*?) came', secretary.page.html)
    box = {words(name): box for box, name in labels}
    fill = {box.get(team.name): place for place, team in enumerate(level, 1)}

    def theirs(text):
        found = [each for each in secretary.page.offers(text) if fill.keys() <= {*each.form.boxes}]
        expect(found, f"{level} are not offered “{text}”: {secretary.page.text}")
        return found[0]

    secretary.press(theirs("Save the play-off"), fill)
    table = season.rules_of(division).tables[key]
    table.tie_breaks = tuple(dict.fromkeys([*table.tie_breaks, PLAY_OFF]))
    season.play_offs |= {(team, key): PlayOffPlace(level, n) for n, team in enumerate(level, 1)}
    if world.chance(0.2):
        checks.check(world)
        secretary.press(theirs("Remove it"))
        for team in level:
            del season.play_offs[team, key]


def withdraw(world, team=None, treatment=None):
    sizes = Counter(team.division for team in world.playing)
    team = team or world.pick(team for team in world.playing if sizes[team.division] > 2)
    # With both a latecomer and a leaver, a half could hold matches that the API does not show.
    muddled = any(t.joined_on for t in world.teams) and any(t.withdrawn for t in world.teams)
    treatment = treatment or world.pick(["expunge", "walkovers", *["halves"] * (not muddled)])
    world.note(f"{team}: {treatment}")
    secretary = world.office("withdrawals/")
    fill = {"team": team.name, "treatment": treatment}
    secretary.attempt(secretary.page.button("Show me the table"), fill)
    secretary.tap(f"Withdraw {team}")
    theirs = [m for m in world.season.matches.values() if team in m.sides and not m.cup]
    if treatment == "halves":
        strike_out_unfinished_halves(world, team, theirs)
    for match in theirs:
        match.request = None
        given_ahead = match.conceded_by and (not match.date or match.date >= world.today)
        if treatment == "walkovers" and (not match.has_result or given_ahead):
            match.conceded_by.add(team)
            match.used = True
    team.withdrawn, team.withdrawn_on = treatment, world.today
    return team


def strike_out_unfinished_halves(world, team, theirs):
    """A half is one meeting with each rival. It does not wait for one that has left.

    Which half a late team's match is in turns on dates, so there the site's word is taken.
    """

    def due(match):
        return match.planned_for or match.date

    def is_late(match):
        return any(side.joined_on for side in match.sides)

    league = [match for match in world.season.matches.values() if not match.cup]
    met, half_of = Counter(), {}
    for match in sorted(league, key=lambda match: (due(match), match.id)):
        half_of[match] = met[frozenset(match.sides)]
        met[frozenset(match.sides)] += 1
    awaited = [m for m in theirs if not m.has_result and not any(t.withdrawn for t in m.sides)]
    listed = checks.read_matches(world)
    for match in theirs:
        half = [
            other for other in league if half_of[other] == half_of[match] and not is_late(other)
        ]
        if not match.has_result or (match in half and set(awaited) & set(half)):
            match.struck_by.add(team)
        elif is_late(match) or any(due(m) <= max(map(due, half)) for m in awaited if is_late(m)):
            match.struck_by |= {team} if match.id not in listed else set()


def reinstate(world, team):
    world.overrule_any_warning(world.office("withdrawals/").page.button(f"Bring back {team}"))
    team.withdrawn = ""
    for match in world.season.matches.values():
        match.struck_by.discard(team)
        match.conceded_by.discard(team)


@step()
def withdraw_a_team(world):
    withdraw(world)


@step()
def withdraw_after_a_whole_half(world):
    """Its missing cards are typed in first. Another team may join between the two."""
    if any(team.withdrawn or team.joined_on for team in world.teams):
        raise NotNow
    team = world.pick(world.teams)
    rivals = [t for t in world.teams if t.division == team.division and t is not team]
    theirs = [match for match in world.matches if team in match.sides and not match.cup]
    half = sorted(theirs, key=lambda match: match.planned_for or match.date)[: len(rivals)]
    if not all(match.has_result or awaits_paper(world, match) for match in half):
        raise NotNow
    for match in half:
        if not match.has_result:
            type_in(world, [match])
    if world.chance(0.7):
        add_a_late_team(world)
    withdraw(world, team, "halves")


@step(6, after="withdraw_a_team")
def bring_a_team_back(world):
    team = world.pick(team for team in world.teams if team.withdrawn)
    world.note(team)
    reinstate(world, team)


@step()
def withdraw_a_team_and_undo_that(world):
    with checks.undone(world, world.public("results/"), world.public("fixtures/")):
        team = withdraw(world)
        checks.check(world)
        reinstate(world, team)


def edit_rules(world, path, fill):
    world.office(f"rules/{path}").tap("Done", fill)
    world.note(f"{path} {fill}")


def save_rules(world, whose=""):
    secretary = world.office(f"rules/{whose}check/")
    if secretary.page.address.endswith("/check/"):  # unless the answers were what it had
        secretary.tap("Save")


def all_legs_are_known(world):
    matches, rules = world.season.matches.values(), world.season.rules
    scores = [score for match in matches for score in match.card.typed.values()]
    games = [game for match in matches for game in match.card.played.values()]
    has_games = {game.section for game in rules.games} == set(rules.sections)
    claims = any(match.card.claim for match in matches)
    return has_games and not claims and all(each.legs for each in [*scores, *games])


def invent_table(world, table):
    """Changes a table's points and tie-breaks, and gives the answers for its form."""
    with_legs = all_legs_are_known(world)
    rules = [name for name in TIE_BREAKS if with_legs or name != "legs"]
    table.tie_breaks = tuple(world.rng.sample(rules, world.rng.randint(0, 3)))
    fill = {
        f"tie-break-{n}": rule for n, rule in enumerate([*table.tie_breaks, "", "", "", ""][:4])
    }
    if table.sections:
        choices = {
            "win": [0, 2, 2, 3],
            "draw": [0, 1],
            "loss": [0, 0, 1, -1],
            "close_loss": [0, 1],
            "per_game": [0, 0, 1],
            "per_leg": [0, 0, int(with_legs)],
            "per_feat": [0, 1],
            "high_visit": [171, 180],
            "high_finish": [100, 110],
        }
        table.points = {name: world.pick(values) for name, values in choices.items()}
        fill |= table.points
    return fill


@step()
def change_the_points(world):
    index, table = world.pick(enumerate(world.season.rules.tables.values()))
    edit_rules(world, f"tables/{index}/", invent_table(world, table))
    save_rules(world)


@step()
def change_the_walkover_score(world):
    rules = world.season.rules
    index, key = world.pick(enumerate(rules.sections))
    cards = [rules.games, *(m.kept_games for m in world.season.matches.values() if m.kept_games)]
    most = min(sum(game.worth for game in card if game.section == key) for card in cards) or 5
    won = world.rng.randint(most // 2 + 1, most)
    for tie in world.matches:
        if tie.cup and tie.has_result and tie.rules is rules:  # a played tie keeps its format
            tie.rules = copy.deepcopy(rules)
    score = rules.sections[key].walkover = won, world.rng.randint(0, most - won)
    edit_rules(world, f"sections/{index}/", {"walkover_for": won, "walkover_against": score[1]})
    save_rules(world)


@step()
def change_the_number_of_games(world):
    rules = world.season.rules
    index, (count, game) = world.pick(enumerate(rules.runs))
    fewer = count > 2 and not rules.sections[game.section].walkover and world.chance(0.5)
    set_the_number_of_games(world, index, count + (-1 if fewer else 1))


def set_the_number_of_games(world, index, count):
    """A card that is begun keeps the games that it had."""
    rules = world.season.rules
    old, rules.runs[index] = rules.games, (count, rules.runs[index][1])
    edit_rules(world, f"games/{index}/", {"count": count})
    save_rules(world)
    for match in world.season.matches.values():
        if match.rules is rules and match.begun:
            match.kept_games = match.kept_games or old
        elif match.rules is rules and match.used:
            # One that was begun and emptied again may have either.
            page = open_card(world, match, SECRETARY).page
            games = len(re.findall(r'id="game-\d+"', page.html))
            choices = {len(each): each for each in (rules.games, match.kept_games or old)}
            expect(games in choices, f"{match} has {games} games")
            match.kept_games = None if games == len(rules.games) else choices[games]
