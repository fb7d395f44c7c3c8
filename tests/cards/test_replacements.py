"""One side's word is never replaced unseen."""

import datetime as dt
import re
import uuid

import pytest
from django.utils import timezone

from league.access.actors import HOST
from league.cards import match_score
from league.cards.confirmation import acknowledge_changes, dispute_card
from league.cards.held_entries import choose, held_entries
from league.cards.history import clear_card, history_of, put_back
from league.cards.lineups import Choice, Place, name_player
from league.cards.logs import log_of
from league.cards.models import Fate
from league.cards.operations import send_card
from league.cards.replacements import unseen
from league.cards.signatures import version
from league.clubs.links import invite_captain
from league.common.errors import Refusal
from league.play import log
from scoring import Feat, GameResult, LegResult, Peg, Visit, event_to_data
from scoring.match import StatedScore
from tests.builders import HTMX, hand_in, post_entry, signed_in, words
from tests.cards.helpers import home_win, marker_of

CONCEDED_TO_AWAY = GameResult(1, (0, 2), unplayed=True)
# 7 × 8 + 4 is 60, and one more wins.
AWAY_ON_60 = [*[Peg(1, 1, 8)] * 7, Peg(1, 1, 4)]


def tap(night, by, number, *events):
    """From a page that is up to date. It gives what became of the last."""
    for event in events:
        line = night.line(number) if number else None
        payload = event if isinstance(event, dict) else event_to_data(event)
        entry = log.Submission(payload, log.head(log_of(night.card, line)))
        fate = hand_in(night.match, line, entry, before_sending=not night.card.sent_at, by=by)
    return fate


def pick(night, by, theirs):
    (found,) = held_entries(night.card, by)
    choose(night.match, found.id, found.seen, theirs=theirs, by=by)


def told(night, captain):
    return [notice.words for notice in unseen(night.card, captain)]


def typed(**sections):
    return match_score.to_payload({key: StatedScore(games) for key, games in sections.items()})


def name(night, by, player, seen=""):
    choice = Choice(0, Place(1, 0), player and night.players[player], seen)
    return name_player(night.card.match, choice, before_sending=True, by=by)


def hidden(response, field):
    return re.search(rf'name="{field}" value="(.*?)"', response.text)[1]


@pytest.fixture
def marker(night):
    return marker_of(night.match, night.home_captain)


REPLACEMENTS = {
    "winner": (1, [GameResult(0)], [GameResult(1)]),
    "undo": (1, [GameResult(0)], [log.UNDO]),
    "legs": (1, [GameResult(0, (2, 1))], [GameResult(0, (2, 0))]),
    "conceded over a winner": (1, [GameResult(0)], [CONCEDED_TO_AWAY]),
    "a winner over conceded": (1, [CONCEDED_TO_AWAY], [GameResult(1)]),
    "conceded over a leg": (1, [LegResult(1, 0)], [CONCEDED_TO_AWAY]),
    "a leg": (1, [LegResult(1, 0)], [LegResult(1, 1)]),
    "legs over a winner": (1, [GameResult(0)], [LegResult(1, 1), LegResult(2, 1)]),
    "pegs over a winner": (7, [GameResult(0)], [*AWAY_ON_60, Peg(1, 1, 1)]),
    "a peg undone": (7, [Peg(1, 0, 2)], [log.UNDO]),
    "a 180 undone": (1, [Feat(0, "visit", 180, 0)], [log.UNDO]),
    "after adding the legs": (1, [GameResult(0)], [GameResult(0, (2, 1)), GameResult(1)]),
    "match score": (None, [typed(darts=(3, 2))], [typed(darts=(2, 3))]),
    "match score undone": (None, [typed(darts=(3, 2))], [log.UNDO]),
    "after adding the doms": (
        None,
        [typed(darts=(3, 2))],
        [typed(darts=(3, 2), doms=(2, 2)), typed(darts=(2, 3), doms=(2, 2))],
    ),
}


@pytest.mark.parametrize(("number", "first", "second"), REPLACEMENTS.values(), ids=REPLACEMENTS)
def test_replacing_the_other_sides_entry_takes_a_second_tap_and_they_are_told(
    night, number, first, second
):
    home, away = night.home_captain, night.away_captain
    tap(night, home, number, *first)
    for addition in second[:-1]:
        assert tap(night, away, number, addition) == Fate.TAKEN
    before = version(night.card)
    assert tap(night, away, number, second[-1]) == Fate.HELD
    assert version(night.card) == before
    assert [each.whose for each in held_entries(night.card, away)] == ["Red Lion A"]

    pick(night, away, theirs=True)
    assert version(night.card) != before
    assert (len(told(night, home)), told(night, away)) == (1, [])
    assert held_entries(night.card, home) == []


@pytest.mark.parametrize("kind", ["winner", "undo", "pegs over a winner", "match score"])
def test_a_side_mends_its_own_entry_in_one_tap_from_any_of_its_links(night, kind):
    number, first, second = REPLACEMENTS[kind]
    vice_captain = invite_captain(night.match.home.team, by=HOST).role.account
    tap(night, night.home_captain, number, *first)
    assert tap(night, vice_captain, number, *second) == Fate.TAKEN
    assert told(night, night.away_captain) == []


@pytest.fixture
def on_day(night, monkeypatch):
    """Red Lion A have overruled Crown B's game 1 and sent the card. Gives its status on a day."""
    home, away, sent_at = night.home_captain, night.away_captain, timezone.now()
    tap(night, away, 1, GameResult(1))
    tap(night, home, 1, GameResult(0))
    pick(night, home, theirs=True)
    for number in range(2, 10):
        tap(night, home, number, GameResult(0))
    monkeypatch.setattr(timezone, "now", lambda: sent_at)
    send_card(night.match, by=home)
    first = night.league.now().replace(hour=12)

    def status(day):
        monkeypatch.setattr(timezone, "now", lambda: first + dt.timedelta(day))
        return night.card.status_on(night.league.today())

    return status


def test_silence_confirms_a_change_only_three_days_after_its_side_has_seen_it(night, on_day):
    page = words(signed_in(night.home_captain).get(night.card.get_absolute_url()))
    assert "Crown B have yet to see what was changed" in page
    assert on_day(7) == "provisional"
    [notice] = unseen(night.card, night.away_captain)
    acknowledge_changes(night.match, notice.id, by=night.away_captain)
    assert [on_day(10), on_day(11)] == ["provisional", "confirmed"]


def test_a_change_that_stays_unseen_goes_to_the_secretary_who_can_let_it_stand(night, on_day):
    secretary, desk = signed_in(night.secretary), f"/office/{night.league.slug}/"
    change = "Red Lion A changed game 1. Was: Crown B won the game."
    on_day(3)
    assert change not in words(secretary.get(desk))
    on_day(4)
    assert change in words(secretary.get(desk))
    secretary.post(f"{night.card.get_absolute_url()}forfeit/", {"stand": "changed"})
    assert on_day(4) == "settled"
    assert change not in words(secretary.get(desk))
    page = words(signed_in(night.away_captain).get(night.card.get_absolute_url()))
    assert change in page
    assert "The result stands, as it was changed." in page
    dispute_card(night.match, {"darts": StatedScore((4, 1))}, "", by=night.away_captain)
    stale = secretary.post(f"{night.card.get_absolute_url()}forfeit/", {"stand": "changed"})
    assert (stale.status_code, on_day(5)) == (409, "disputed")


def test_two_sides_peg_one_game_and_each_undoes_its_own(night):
    home, away = night.home_captain, night.away_captain
    tap(night, home, 7, Peg(1, 0, 2))
    assert tap(night, away, 7, *AWAY_ON_60, Peg(1, 1, 1), log.UNDO) == Fate.TAKEN
    assert night.line(7).game.legs.get().scores == [2, 60]


@pytest.mark.parametrize("to", [None, event_to_data(Peg(1, 0, 4))], ids=["removed", "changed"])
def test_a_correction_is_of_the_entry_that_it_names_and_not_of_its_twin(night, to):
    home, away = night.home_captain, night.away_captain
    tap(night, home, 7, Peg(1, 0, 2))
    tap(night, away, 7, Peg(1, 0, 2))
    homes, aways = night.line(7).game.entries.all()
    assert tap(night, away, 7, log.correction(homes.id, to)) == Fate.HELD
    assert tap(night, away, 7, log.correction(aways.id, to)) == Fate.TAKEN


def test_undoing_the_other_sides_removal_of_an_entry_takes_a_second_tap(night):
    peg = night.enter(7, Peg(1, 1, 8))
    tap(night, night.home_captain, 7, log.correction(peg, None))
    assert tap(night, night.away_captain, 7, log.UNDO) == Fate.HELD
    pick(night, night.away_captain, theirs=True)
    assert told(night, night.home_captain) == [
        "Crown B changed game 7. Now: Crown B pegged 8, now on 8."
    ]


def test_a_phone_with_no_signal_replaces_nothing_by_going_on_from_its_held_entry(night):
    head = night.enter(1, GameResult(0))
    payloads = map(event_to_data, [GameResult(1), GameResult(1, (1, 2))])
    for entry in log.Submission.chain(payloads, head):
        hand_in(night.match, night.line(1), entry, before_sending=True, by=night.away_captain)
    assert night.line(1).game.winner == 0
    pick(night, night.away_captain, theirs=True)
    assert night.line(1).game.legs_won == [1, 2]


def test_a_winner_that_both_sides_tapped_is_the_word_of_both(night):
    night.enter(1, GameResult(0))
    second = log.Submission(event_to_data(GameResult(0)), None)
    assert hand_in(night.match, night.line(1), second, by=night.away_captain) == Fate.AGREED
    assert tap(night, night.home_captain, 1, GameResult(1)) == Fate.HELD


def test_the_last_game_overrules_the_other_sides_typed_score_only_at_a_second_tap(night):
    tap(night, night.away_captain, None, typed(darts=(2, 3)))
    fates = [tap(night, night.home_captain, game, GameResult(game % 2 ^ 1)) for game in range(1, 6)]
    assert fates == [*[Fate.TAKEN] * 4, Fate.HELD]


def test_the_same_tap_twice_asks_once_and_the_answer_twice_counts_once(night):
    away = night.away_captain
    night.enter(1, GameResult(0))
    tap(night, away, 1, GameResult(1), GameResult(1))
    (found,) = held_entries(night.card, away)
    for _ in range(2):
        choose(night.match, found.id, found.seen, theirs=True, by=away)
    assert (night.line(1).game.entries.count(), len(told(night, night.home_captain))) == (2, 1)


def test_undoing_a_replacement_brings_back_the_other_sides_entry_and_ends_the_notice(night):
    night.enter(1, GameResult(0))
    tap(night, night.away_captain, 1, GameResult(1))
    pick(night, night.away_captain, theirs=True)
    assert tap(night, night.away_captain, 1, log.UNDO) == Fate.TAKEN
    assert (night.line(1).game.winner, told(night, night.home_captain)) == (0, [])


def test_a_side_whose_entry_is_passed_over_is_told(night):
    night.enter(1, GameResult(0))
    tap(night, night.away_captain, 1, GameResult(1))
    pick(night, night.home_captain, theirs=False)
    assert told(night, night.away_captain) == [
        "Red Lion A kept game 1 as it was. You had: Crown B won the game."
    ]


@pytest.mark.parametrize(("player", "now"), [("Bob Beech", "Bob Beech"), (None, "nobody")])
def test_replacing_a_player_that_the_other_side_named_takes_a_second_tap(night, player, now):
    night.winners(0)  # so the line-ups are not secret
    name(night, night.home_captain, "Ann Ash")
    assert name(night, night.away_captain, player, seen="Ann Ash") == Fate.HELD
    assert night.line(1).player_names()[0] == ["Ann Ash"]
    pick(night, night.away_captain, theirs=True)
    assert told(night, night.home_captain) == [
        f"Crown B named {now} in game 1 for Red Lion A, in place of Ann Ash."
    ]


class TestOnThePages:
    CHANGE = "Crown B changed game 1. Was: Red Lion A won the game. Now: Crown B won the game."

    @pytest.fixture
    def home(self, night):
        night.winners(*[0] * 9)
        return signed_in(night.home_captain)

    def replace(self, night):
        tap(night, night.away_captain, 1, GameResult(1))
        pick(night, night.away_captain, theirs=True)

    @pytest.mark.parametrize("page", ["", "result/"])
    def test_a_held_tap_says_whose_entry_it_would_replace_and_not_saved(self, night, home, page):
        line = night.line(1)
        entry = {"pad": "result", "id": uuid.uuid4(), "follows": line.game.head, "result": 1}
        away = signed_in(night.away_captain)
        answer = words(away.post(line.get_absolute_url() + page, entry, headers=HTMX))
        assert "Yours would replace what Red Lion A entered." in answer
        assert "Saved" not in answer

    @pytest.mark.parametrize("page", ["", "games/1/"])
    def test_a_change_is_shown_until_it_is_acknowledged(self, night, home, page):
        self.replace(night)
        card = night.card.get_absolute_url()
        home.get(card + page)
        shown = home.get(card + page)
        assert self.CHANGE in words(shown)
        home.post(f"{card}seen/", {"changes_seen": hidden(shown, "changes_seen")})
        assert self.CHANGE not in words(home.get(card + page))

    def test_a_card_is_not_sent_from_a_page_that_did_not_show_the_change(self, night, home):
        card = night.card.get_absolute_url()
        self.replace(night)
        refused = home.post(f"{card}send/")
        assert (refused.status_code, night.card.sent_at) == (409, None)
        assert self.CHANGE in words(refused)
        home.post(f"{card}send/", {"changes_seen": hidden(refused, "changes_seen")})
        assert (night.card.status, told(night, night.home_captain)) == ("provisional", [])

    @pytest.mark.parametrize("on_their_phone", [False, True])
    def test_a_card_is_not_confirmed_from_a_page_that_did_not_show_the_change(
        self, night, home, on_their_phone
    ):
        self.replace(night)
        send_card(night.match, by=night.away_captain)
        phone = signed_in(night.away_captain) if on_their_phone else home
        card, answer = night.card.get_absolute_url(), {"version": version(night.card)}
        answer |= {"signed_by": "Ann Ash"} if on_their_phone else {}
        refused = phone.post(f"{card}confirm/", answer)
        assert (refused.status_code, night.card.status) == (409, "provisional")
        phone.post(f"{card}confirm/", answer | {"changes_seen": hidden(refused, "changes_seen")})
        assert night.card.status == "confirmed"

    @pytest.mark.parametrize(
        ("page", "answer"), [("wrong-match/", {"to": ""}), ("walkover/", {"absent": "home"})]
    )
    def test_clearing_or_a_walkover_says_whose_entries_it_replaces(self, night, home, page, answer):
        away, address = signed_in(night.away_captain), night.card.get_absolute_url() + page
        before = version(night.card)
        assert (away.post(address, answer).status_code, version(night.card)) == (409, before)
        asked = away.get(address)
        assert "This would replace what Red Lion A entered" in words(asked)
        assert away.post(address, answer | {"replacing": hidden(asked, "replacing")}).url
        assert len(told(night, night.home_captain)) == 1

    def test_undo_from_here_asks_before_it_takes_the_other_sides_entries(self, night, home):
        away, address = signed_in(night.away_captain), f"{night.card.get_absolute_url()}history/"
        asked = away.post(address, {"before": history_of(night.card)[0].at.isoformat()})
        assert "would replace what Red Lion A entered" in words(asked)
        assert night.line(9).game.winner == 0
        away.post(address, {field: hidden(asked, field) for field in ("before", "replacing")})
        assert (night.line(9).game.winner, len(told(night, night.home_captain))) == (None, 1)


def test_entries_are_still_their_makers_after_a_clear_and_its_undo(night):
    away = night.away_captain
    night.enter(1, GameResult(0))
    name(night, night.home_captain, "Ann Ash")
    clear_card(night.match, by=away)
    put_back(night.match, night.card.rewrites.get().began_at, by=away)
    assert told(night, night.home_captain) == []
    assert tap(night, away, 1, GameResult(1)) == Fate.HELD
    assert name(night, away, "Bob Beech", seen="Ann Ash") == Fate.HELD


class TestAMarker:
    def test_adds_and_mends_their_own(self, night, marker):
        night.enter(1, GameResult(0))
        assert tap(night, marker, 1, GameResult(0, (2, 0)), GameResult(0, (2, 1))) == Fate.TAKEN
        assert tap(night, marker, 2, GameResult(0), GameResult(1), log.UNDO) == Fate.TAKEN

    @pytest.mark.parametrize("entry", [GameResult(1), log.UNDO])
    def test_cannot_replace_a_captains_entry_and_can_only_take_theirs_back(
        self, night, marker, entry
    ):
        night.enter(1, GameResult(0))
        assert tap(night, marker, 1, entry) == Fate.HELD
        with pytest.raises(Refusal, match="Only a captain"):
            pick(night, marker, theirs=True)
        assert 'value="theirs"' not in signed_in(marker).get(night.card.get_absolute_url()).text
        pick(night, marker, theirs=False)
        assert (night.line(1).game.winner, night.card.flagged) == (0, False)

    @pytest.mark.parametrize("theirs", [False, True])
    def test_settles_no_disagreement_between_captains(self, night, marker, theirs):
        night.enter(1, GameResult(0))
        tap(night, night.away_captain, 1, GameResult(1))
        with pytest.raises(Refusal, match="Only a captain"):
            pick(night, marker, theirs)

    def test_the_other_captain_hears_when_one_replaces_the_markers_entry(self, night, marker):
        tap(night, marker, 1, GameResult(1))
        tap(night, night.home_captain, 1, GameResult(0))
        pick(night, night.home_captain, theirs=True)
        assert len(told(night, night.away_captain)) == 1


class TestLateChalking:
    """Red Lion A sent game 1 as theirs. Then a leg arrives that Crown B had chalked."""

    def chalk(self, night, scores):
        home_win(night)
        visits = [each for score in scores for each in (Visit(1, 0, score), Visit(1, 1, 26))][:-1]
        for entry in log.Submission.chain(map(event_to_data, visits)):
            fate = hand_in(
                night.match, night.line(1), entry, before_sending=True, by=night.away_captain
            )
        return fate

    def test_an_ordinary_leg_goes_in(self, night):
        assert self.chalk(night, [140, 140, 100, 81, 40]) == Fate.TAKEN
        assert (night.line(1).game.legs.get().winner, night.card.flagged) == (0, False)

    def test_one_with_a_180_is_offered_to_the_sender_as_more_and_not_as_a_disagreement(self, night):
        assert self.chalk(night, [180, 140, 100, 41, 40]) == Fate.HELD
        card = night.card.get_absolute_url()
        sender, other = (signed_in(c).get(card) for c in (night.home_captain, night.away_captain))
        assert "More for game 1 came late, from Crown B" in words(sender)
        assert "Not on the card yet, from you" in words(other)
        assert "disagree " not in words(sender) + words(other)
        assert 'value="theirs"' not in other.text
        pick(night, night.home_captain, theirs=True)
        game = night.line(1).game
        assert (game.finished, game.winner, game.feats[0]["score"]) == (True, 0, 180)

    def test_a_visit_that_is_held_is_not_called_saved(self, night):
        home_win(night)
        late = {"side": 0, "score": 180, "unsent": True}
        answer = post_entry(signed_in(night.away_captain), night.line(1), "visit", **late)
        assert (answer.status_code, len(held_entries(night.card, night.away_captain))) == (200, 1)
        assert "Saved" not in words(answer)
