"""Line-up rules, set up in the forms and said on the rules page, and forfeits for a breach."""

import datetime as dt
import re
import uuid
from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import reverse

from league.access.actors import HOST
from league.cards import playing_order, signatures
from league.cards.confirmation import confirm_card, settle_card
from league.cards.eligibility import breaches, not_qualified, warnings
from league.cards.limits import change_limits
from league.cards.lineups import (
    Choice,
    Place,
    name_player,
    name_players,
    partner_lots,
    players_of,
    seated,
)
from league.cards.models import Card
from league.cards.operations import open_card, record_result
from league.clubs.models import Team
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.office.players import release_player, transfer_player
from league.seasons.formats import Games, MatchFormat, Section
from league.seasons.line_up_words import line_up_rules
from league.seasons.models import Season
from league.seasons.operations import approve_signing, register_player, sign_player
from league.seasons.rulebook import Rulebook, Table
from scoring import Rules
from scoring.match import StatedScore
from tests.builders import Night, signed_in, words
from tests.cards.helpers import home_win
from tests.office.helpers import roll_over, seat, singles_cup
from tests.visitor import Visitor

ANN, BOB, CATH, DES = "Ann Ash", "Bob Beech", "Cath Cedar", "Des Damson"


def pairs_night(games):
    card = MatchFormat(
        (Section("doms", "Doms"),), (Games("doms", games, Rules.of("fives-and-threes"), 2),)
    )
    return Night(Rulebook(card, (Table("doms", "Doms", ("doms",)),)))


def at(night, route, *args):
    return Visitor(reverse(route, args=[night.league.slug, *args]), signed_in(night.secretary))


def set_up(night, said, **typed):
    """Saves these limits, and sees that the rules page says so."""
    secretary = at(night, "season-limits")
    secretary.tap("Save", unseen_line_ups=[], **typed)
    assert "Saved." in secretary.text
    page = Client().get(reverse("season-rules", args=[night.league.slug, night.season.slug]))
    assert said in words(page)
    night.season.refresh_from_db()
    night.match = Match.objects.with_league().get(pk=night.match.pk)


def name(night, *games, side=0):
    """Each game's players, from game 1."""
    open_card(night.match, by=HOST)
    places = {
        Place(number, seat): night.players[each]
        for number, game in enumerate(games, 1)
        for seat, each in enumerate([game] if isinstance(game, str) else game)
    }
    name_players(night.match, side, places, by=night.home_captain)


def captain_sees(night):
    address = reverse("card-players", args=[night.match.pk, "home"])
    return words(signed_in(night.home_captain).get(address))


def assert_carries_over(night):
    assert line_up_rules(roll_over(night)) == line_up_rules(night.season)


@pytest.mark.parametrize(
    ("names", "seats", "most", "expected"),
    [
        ("1234", [2] * 6, None, "12 34 13 24 14 23"),
        ("123456", [1] * 6 + [2] * 3, None, "1 2 3 4 5 6 12 34 56"),
        ("123", [1] * 4, None, "1 2 3 1"),
        ("123", [1] * 4, 1, "1 2 3 -"),
        ("1", [2, 0], None, "1 -"),
        ("123456", [3] * 2, None, "123 456"),
    ],
)
def test_the_order_of_the_names_fills_the_card(names, seats, most, expected):
    games = [SimpleNamespace(number=n, section="doms", seats=s) for n, s in enumerate(seats, 1)]
    filled = playing_order.fill(games, names, {game.number: most for game in games})
    sides = ("".join(filled[at] for at in filled if at[0] == game.number) for game in games)
    assert " ".join(side or "-" for side in sides) == expected


def test_a_third_darts_player_at_doms_is_warned_of_and_forfeited_from_the_desk(night):
    said = "Only 2 of those who play darts in a match may also play doms."
    set_up(night, said, limited_game="doms", shared_with="darts", most_shared=2)
    name(night, ANN, BOB, CATH, ANN, (ANN, BOB), ANN, BOB, DES, (DES, ANN))
    assert warnings(night.card) == []
    seat(night.match, 0, 8, night.players[CATH])
    breach = "Red Lion A have 3 players at both darts and doms: Ann Ash, Bob Beech and Cath Cedar."
    assert breach in captain_sees(night)
    home_win(night)
    before = night.table("doms"), Card.objects.values("status", "flagged", "sent_for").get()

    secretary = at(night, "office")
    assert breach in secretary.text
    assert not re.search(r"<form(?:(?!</form>).)*<form", secretary.response.text, re.S)
    secretary.tap("Forfeit game 8")
    assert night.table("doms")["Red Lion A"][4:6] == (3, 1)
    assert f"Red Lion A forfeit game 8. {breach}" in secretary.text
    assert not night.card.flagged
    secretary.tap("Undo")
    assert (
        night.table("doms"),
        Card.objects.values("status", "flagged", "sent_for").get(),
    ) == before

    secretary.tap("Forfeit the match")
    assert [night.table(key)["Crown B"][4:6] for key in ("darts", "doms")] == [(5, 0), (4, 0)]
    card = words(signed_in(night.home_captain).get(night.card.get_absolute_url()))
    assert "The home side forfeited the match." in card
    secretary.tap("Undo")
    secretary.tap("Let the result stand")
    assert (night.table("doms"), night.card.flagged) == (before[0], False)
    assert_carries_over(night)


@pytest.mark.parametrize("how", ["the limit is lifted", "the signing is approved"])
def test_a_card_is_no_longer_being_checked_once_its_breach_has_gone(night, client, how):
    change_limits(night.season, signing_closes=night.league.today() - dt.timedelta(9), by=HOST)
    on_the_night = {"approved": False, "signed_on": night.league.today()}
    late = register_player(night.season, night.match.home.team, "Jo Judd", **on_the_night)
    seat(night.match, 0, 1, late)
    home_win(night)
    confirm_card(night.match, signatures.version(night.card), by=night.away_captain)
    assert "is being checked" in words(client.get(night.match.get_absolute_url()))
    if how == "the limit is lifted":
        change_limits(night.season, signing_closes=None, by=HOST)
    else:
        at(night, "office").tap("Approve")
    assert "is being checked" not in words(client.get(night.match.get_absolute_url()))
    assert (night.card.flagged, night.card.status) == (False, "confirmed")


def test_too_few_who_play_only_doms_is_a_breach_once_the_empty_seats_cannot_mend_it(night):
    set_up(night, "at least 2 players who play only doms", limited_game="doms", fewest_own=2)
    name(night, ANN, BOB, ANN, BOB, (ANN, BOB), CATH, ANN, BOB, [CATH])
    assert warnings(night.card) == []
    seat(night.match, 0, 9, night.players[CATH], night.players[BOB])
    home_win(night)
    assert warnings(night.card) == ["Red Lion A have 1 player at doms only. The league asks for 2."]
    assert night.card.flagged


def test_limits_that_cannot_be_kept_are_refused_beside_their_boxes(night):
    secretary = at(night, "season-limits")
    secretary.tap("Save", most_shared=2, pairs_in_order="on", opponents_draw="on")
    assert list(secretary.errors) == ["limited_game", "opponents_draw"]


def test_a_transfer_past_the_limit_needs_allowing_and_one_taken_back_does_not_count(night):
    set_up(night, "A player may have 1 transfer a season.", most_transfers=1)
    today, ivy = night.league.today(), night.players["Ivy Ings"]
    Season.objects.update(starts_on=today - dt.timedelta(30))
    secretary = at(night, "edit-player", ivy.pk)

    def move(team, days_ago):
        on = today - dt.timedelta(days_ago)
        secretary.tap("Transfer", team=night.entrants[team].team_id, on=on)
        return ivy.registrations.get(left_on=None).team.name

    assert (move("Swan", 9), move("Plough", 9), move("Crown B", 8)) == ("Swan", "Plough", "Crown B")
    assert move("Red Lion A", 2) == "Crown B"
    assert "Ivy Ings has had 1 transfer this season. The league allows 1." in secretary.text
    secretary.tap("Change it anyway")
    name(night, "Ivy Ings")
    breach = "Ivy Ings has had 2 transfers this season. The league allows 1."
    assert breach in captain_sees(night)
    home_win(night)
    secretary = at(night, "office")
    assert breach in secretary.text
    secretary.tap("Approve")
    assert (night.table("darts")["Red Lion A"][1], night.card.flagged) == (1, False)
    assert_carries_over(night)
    assert ivy.registrations.filter(season__closed_on=None).get().transfer == 0


@pytest.mark.parametrize(
    ("limits", "said", "new", "breach"),
    [
        (
            {"signing_closes": "2020-01-01"},
            "last day to sign",
            "Zoe",
            "signed on after the league’s deadline",
        ),
        (
            {"squad_limit": 4},
            "4 players at most",
            "Zoe",
            "takes Red Lion A past the league’s 4 players",
        ),
        ({"signing_days_ahead": 2}, "2 days before", "Zoe", "did not sign on 2 days before"),
        ({}, "one team at a time", "ivy ings", "Plough also have a ivy ings"),
    ],
)
def test_a_signing_that_breaks_a_limit_warns_the_captain_and_counts_but_is_flagged_until_settled(
    night, limits, said, new, breach
):
    set_up(night, said, **limits)
    name_player(night.match, Choice(0, Place(1, 0), new), by=night.home_captain)
    assert breach in captain_sees(night)
    home_win(night)
    assert len(warnings(night.card)) == 1
    assert (night.table()["Red Lion A"][0], night.card.flagged) == (1, True)
    assert breach in at(night, "office").text
    release_player(night.season.registrations.last(), by=night.secretary)
    assert f"{new}’s signing was turned down." in at(night, "office").text
    settle_card(night.match, "Allowed by the committee", by=night.secretary)
    assert not night.card.flagged


def test_a_signing_within_the_limits_only_awaits_approval(night):
    change_limits(night.season, one_team_each=False, squad_limit=5, by=HOST)
    name_player(night.match, Choice(0, Place(1, 0), "Ivy Ings"), by=night.away_captain)
    home_win(night)
    signing = night.season.registrations.last()
    assert (signing.approved, warnings(night.card), night.card.flagged) == (False, [], False)
    approve_signing(signing, by=night.secretary)
    assert night.season.registrations.last().approved


def test_a_transfer_puts_no_warning_on_a_card_from_before_it(night):
    ann = night.players["Ann Ash"]
    name_player(night.match, Choice(0, Place(1, 0), ann), by=night.home_captain)
    plough, today = night.entrants["Plough"].team, night.league.today()
    transfer_player(night.season, ann, plough, today, by=night.secretary)
    assert warnings(night.card) == []


def test_a_pubs_teams_lend_each_other_players_up_to_the_limit(night):
    plough = night.entrants["Plough"].team
    Team.objects.filter(pk=plough.pk).update(pub=night.match.home.team.pub)
    night.players["Jo Jay"] = sign_player(night.season, plough, "Jo Jay", by=HOST)
    with pytest.raises(Refusal, match="not in the squad"):
        name(night, "Ivy Ings")
    set_up(night, "A team may borrow 1 player a match from its pub’s other teams", most_borrowed=1)
    assert "Ivy Ings (Plough)" in captain_sees(night)
    assert night.players["Ivy Ings"] not in players_of(night.match, 1)
    name(night, "Ivy Ings")
    assert warnings(night.card) == []
    name(night, "Ivy Ings", "Jo Jay")
    seat(night.add_match("Swan", "Plough"), 1, 1, night.players["Ivy Ings"])
    assert "have borrowed Ivy Ings and Jo Jay" in captain_sees(night)
    home_win(night)
    assert "have borrowed Ivy Ings and Jo Jay" in at(night, "office").text
    assert [(each.words, each.games) for each in breaches(night.card)] == [
        ("Red Lion A have borrowed Ivy Ings and Jo Jay. The league allows 1.", (2,)),
        ("Ivy Ings is on loan, but is on another card that night.", (1,)),
    ]
    assert_carries_over(night)


@pytest.mark.parametrize("struck_out", [False, True])
def test_a_loan_is_flagged_when_the_players_own_card_comes_in_later(night, struck_out):
    Team.objects.filter(pk=night.entrants["Plough"].team_id).update(pub=night.match.home.team.pub)
    change_limits(night.season, most_borrowed=1, by=HOST)
    name(night, "Ivy Ings")
    home_win(night)
    borrowers = Card.objects.filter(pk=night.match.pk)
    assert not borrowers.get().flagged

    night.match = night.add_match("Swan", "Plough")
    seat(night.match, 1, 1, night.players["Ivy Ings"])
    record_result(night.match, dict.fromkeys(("darts", "doms"), StatedScore((2, 2))), by=HOST)
    night.division.matches.filter(pk=night.match.pk).update(struck_out=struck_out)
    assert borrowers.get().flagged
    assert warnings(borrowers.get()) == ["Ivy Ings is on loan, but is on another card that night."]


def test_pairs_that_do_not_follow_the_order_of_the_names_are_a_breach(db):
    night = pairs_night(4)
    set_up(night, "1 and 2, 3 and 4, then 1 and 3, 2 and 4.", pairs_in_order="on")
    name(night, (ANN, BOB), (CATH, DES), (CATH, ANN), (BOB, DES))
    assert warnings(night.card) == []
    name(night, (ANN, BOB), (CATH, DES), (ANN, DES), (BOB, CATH))
    assert "The order of the names pairs Ann Ash and Cath Cedar in game 3." in captain_sees(night)
    home_win(night, 4)
    at(night, "office").tap("Forfeit games 3, 4")
    assert night.table()["Red Lion A"][:6] == (1, 0, 1, 0, 2, 2)
    assert_carries_over(night)


def draw_pairs(night, side, names):
    """The other captain draws a side that its own has named. Gives the pairs, in order."""
    own, other = (night.home_captain, night.away_captain)[:: 1 - 2 * side]
    open_card(night.match, by=own)
    squad = players_of(night.match, side)
    places = {Place(1 + n // 2, n % 2): squad[int(name)] for n, name in enumerate(names)}
    name_players(night.match, side, places, by=own)
    address = reverse("card-players", args=[night.match.pk, ("home", "away")[side]])
    phone = Visitor(address, signed_in(other))
    phone.tap("Draw the pairs at random")
    assert "Draw the pairs at random" not in phone.text
    drawn = {place: squad.index(each) for place, each in seated(night.card, side).items()}
    return ["{}{}".format(*sorted(drawn[game, seat] for seat in (0, 1))) for game in (1, 2, 3)]


def test_each_captain_draws_the_other_sides_pairs(db):
    night = pairs_night(3)
    set_up(night, "Each captain draws the other side’s pairs.", opponents_draw="on")
    for side, entrant in enumerate(night.match.sides):
        for extra in "AB":
            sign_player(night.season, entrant.team, f"{extra} Sub{side}", by=HOST)
    # Six players can make fifteen pairs, and over many matches each comes up.
    lines, partners = list(open_card(night.match, by=HOST).games.all()), set()
    for _ in range(200):
        night.match.uid = uuid.uuid4()
        [lots] = partner_lots(night.match, 0, lines)
        pairs = {frozenset(at for at in lots if lots[at].game == game) for game in (1, 2, 3)}
        partners |= pairs
        if all(len({place.game for place in pair}) == 2 for pair in pairs):
            Match.objects.update(uid=night.match.uid)  # a draw that parts every pair as named
    assert len(partners) == 15
    night.match.refresh_from_db()

    home = draw_pairs(night, 0, "012345")
    assert sorted("".join(home)) == list("012345")
    assert not {"01", "23", "45"} & set(home)
    # Five players: one plays twice, and must not be drawn with himself.
    assert sorted(draw_pairs(night, 1, "012340")) == ["01", "04", "23"]
    home_win(night, 3)
    assert (night.table()["Red Lion A"][4:6], night.card.flagged) == ((3, 0), False)
    assert_carries_over(night)


@pytest.mark.parametrize(
    ("rule", "said", "barred"),
    [
        ("played", "those who have played in the league.", {BOB, "Late Lou"}),
        ("signed", "those who signed before it began.", {"Late Lee", "Late Lou"}),
        ("either", "have played in the league, or signed before it began.", {"Late Lou"}),
    ],
)
def test_a_knockout_is_open_only_to_those_who_have_qualified(night, rule, said, barred):
    set_up(night, said, knockouts_open_to=rule)
    season, today = night.season, night.league.today()
    for late in ("Late Lee", "Late Lou"):
        night.players[late] = register_player(season, night.match.home.team, late, signed_on=today)
    name(night, ANN, "Late Lee")
    home_win(night)
    players = [night.players[each] for each in (ANN, BOB, "Late Lee", "Late Lou")]
    reasons = not_qualified(season, players, today)
    assert {player.name for player in players if player.pk in reasons} == barred
    ann, lou = singles_cup(season, players[0], players[3])
    tie = ann.home_matches.create(competition=ann.competition, away=lou, date=today)
    [breach] = breaches(open_card(tie, by=HOST))
    assert (breach.side, breach.words.endswith("so is not qualified for Singles.")) == (1, True)
    assert breach.words in words(signed_in(night.home_captain).get(f"/cards/{tie.pk}/"))
    assert_carries_over(night)


def test_line_ups_are_written_down_unseen_and_then_shown_together(db):
    night = pairs_night(1)
    set_up(night, "Pairs")  # which turns the rule off
    at(night, "season-limits").tap("Save", unseen_line_ups="on")
    assert "written down unseen" in words(Client().get(f"{night.season.get_absolute_url()}rules/"))
    name(night, (ANN, BOB))
    public = night.match.get_absolute_url()
    assert ANN not in words(Client().get(public))
    away = {Place(1, seat): each for seat, each in enumerate(players_of(night.match, 1)[:2])}
    name_players(night.match, 1, away, by=night.away_captain)
    assert not night.line(1).hidden
    home_win(night, 1)
    assert ANN in words(Client().get(public))
    assert night.table()["Red Lion A"][4:6] == (1, 0)
