"""Picking tonight's players, filling the card in one tap, Skip, and a 180 from the card."""

import datetime as dt
import uuid

from league.access.actors import HOST
from league.cards.lineups import Place, fill_open_places, name_players, seated
from league.cards.models import Fate, Naming, Side
from league.cards.operations import open_card, record_result
from scoring.match import StatedScore
from tests.builders import signed_in
from tests.visitor import Visitor


def first_names(night, side):
    places = sorted(seated(night.card, side).items())
    return " ".join(player.name.split()[0] for _, player in places)


def on_the_card(night, captain):
    return Visitor(f"/cards/{night.match.pk}/", signed_in(captain))


def test_the_card_offers_only_those_picked_and_can_fill_itself_in_their_order(night):
    captain = on_the_card(night, night.away_captain)
    captain.tap("Name the players")
    assert captain.path.endswith("/players/away/")
    captain.tap("Pick tonight’s players")
    for name in ("Hal Holly", "Fred Fir", "Eve Elm", "Gail Gorse", "Fred Fir"):  # Fred is dropped
        captain.tap(name)
    captain.tap("Name them game by game")
    assert [player.name for player, *_ in captain.response.context["squad"]] == [
        "Eve Elm",
        "Gail Gorse",
        "Hal Holly",
    ]
    opponent = Visitor(f"/cards/{night.match.pk}/tonight/away/", signed_in(night.home_captain))
    assert "0 picked" in opponent.text
    captain.tap("Fill the card in order")
    # Four singles and a pair, then three singles and a pair.
    assert first_names(night, Side.AWAY) == "Hal Eve Gail Hal Hal Eve Hal Eve Gail Hal Eve"


def test_last_weeks_side_follows_its_team_from_home_to_away_less_those_who_have_left(night):
    last = night.add_match("Crown B", "Swan", night.match.date - dt.timedelta(weeks=1))
    order = {Place(1, 0): "Hal Holly", Place(2, 0): "Fred Fir", Place(6, 0): "Eve Elm"}
    open_card(last, by=HOST)
    name_players(last, Side.HOME, {at: night.players[n] for at, n in order.items()}, by=HOST)
    record_result(last, {"darts": StatedScore((3, 2)), "doms": StatedScore((2, 2))}, by=HOST)
    night.players["Fred Fir"].registrations.update(left_on=last.date)
    captain = on_the_card(night, night.away_captain)
    captain.tap("Name the players")
    captain.tap("Same as last week")
    assert first_names(night, Side.AWAY) == "Hal Eve"
    assert "Who plays game 2?" in captain.text


def test_a_fill_is_done_once_and_replaces_nobody(night):
    ann, bob = night.players["Ann Ash"], night.players["Bob Beech"]
    name_players(night.card.match, Side.HOME, {Place(1, 0): bob}, by=night.secretary)
    places, id = {Place(1, 0): ann, Place(2, 0): ann}, uuid.uuid4()
    for _ in range(2):
        fate = fill_open_places(night.match, Side.HOME, places, id, by=night.home_captain)
        assert (fate, Naming.objects.count()) == (Fate.HELD, 3)
    assert first_names(night, Side.HOME) == "Bob Ann"


def test_a_skipped_place_is_passed_over_and_its_game_can_be_conceded_in_a_tap(night):
    captain = on_the_card(night, night.home_captain)
    captain.tap("Name the players")
    captain.tap("Skip")
    assert "Who plays game 2?" in captain.text
    captain.tap("Card")
    captain.tap("No opponent: give it to Crown B")
    game = night.line(1).game
    assert (game.winner, game.unplayed) == (1, True)


def test_an_impossible_finish_on_the_card_is_refused_and_kept_in_its_box(night):
    entry = {"pad": "feat", "id": uuid.uuid4(), "thrower": "0:0", "kind": "finish", "score": 169}
    page = signed_in(night.home_captain).post(f"/cards/{night.match.pk}/games/1/result/", entry)
    assert page.status_code == 422
    assert 'value="169"' in page.text
    assert night.line(1).game.feats == []
