"""Entries from phones that had not heard from each other, or that the card had gone."""

import datetime as dt
import uuid
from dataclasses import replace

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from league.cards import match_score
from league.cards.confirmation import confirm_card
from league.cards.held_entries import choose, held_entries
from league.cards.history import history_of
from league.cards.lineups import Choice, Place, name_player
from league.cards.markers import revoke_marker_code
from league.cards.models import MarkerCode
from league.cards.operations import record_result, send_card
from league.cards.signatures import version
from league.common.errors import Refusal
from league.play import log
from league.seasons.presets import PRESETS
from scoring import Feat, GameResult, HandResult, LegResult, Peg, event_to_data, unplayed_result
from scoring.match import StatedScore
from tests.builders import Night, hand_in, post_entry, signed_in, words
from tests.cards.helpers import home_win, marker_of

MAXIMUM = Feat(0, "visit", 180)
# 8 × 7 + 5 is 61.
TO_61 = {side: [*[Peg(1, side, 8)] * 7, Peg(1, side, 4), Peg(1, side, 1)] for side in (0, 1)}


def from_a_phone(night, number, *events, follows=None, by=None):
    """Entries made with no signal, on a card that the phone last saw unsent."""
    payloads = [event if isinstance(event, dict) else event_to_data(event) for event in events]
    submissions = log.Submission.chain(payloads, follows)
    for submission in submissions * 2:  # each arrives twice
        line = night.line(number) if number else None
        hand_in(night.match, line, submission, before_sending=True, by=by or night.away_captain)
    return submissions[-1].id


def pegs(night, number=7):
    return night.line(number).game.legs.get().scores


def pick(night, theirs, by=None):
    (found,) = held_entries(night.card, night.home_captain)
    choose(night.match, found.id, found.seen, theirs=theirs, by=by or night.home_captain)


def test_the_same_pegs_from_two_phones_count_once_and_the_longer_goes_on(night):
    night.enter(7, Peg(1, 0, 2), Peg(1, 1, 4))
    from_a_phone(night, 7, Peg(1, 0, 2), Peg(1, 1, 4), Peg(1, 0, 3), Peg(1, 0, 1), log.UNDO)
    assert pegs(night) == [5, 4]
    assert not night.card.flagged


@pytest.mark.parametrize(("theirs", "scores"), [(False, [2, 4]), (True, [5, 6])])
def test_different_pegs_are_both_shown_for_a_person_to_choose(night, theirs, scores):
    night.enter(7, Peg(1, 0, 2), Peg(1, 1, 4))
    from_a_phone(night, 7, Peg(1, 0, 2), Peg(1, 1, 6), Peg(1, 0, 3))
    (found,) = held_entries(night.card, night.home_captain)
    assert found.on_card == ["Crown B pegged 4, now on 4"]
    assert found.theirs == ["Crown B pegged 6, now on 6", "Red Lion A pegged 3, now on 5"]
    assert (pegs(night), night.card.flagged) == ([2, 4], True)
    pick(night, theirs)
    assert (pegs(night), night.card.flagged) == (scores, False)
    assert any("Crown B pegged 6" in change.words for change in history_of(night.card))


def test_a_phone_goes_on_from_a_version_that_was_chosen(night):
    night.enter(7, Peg(1, 0, 2))
    last = from_a_phone(night, 7, Peg(1, 1, 6))
    pick(night, theirs=True)
    from_a_phone(night, 7, Peg(1, 1, 3), follows=last)
    assert (pegs(night), night.card.flagged) == ([0, 9], False)


def test_a_phone_that_undoes_its_difference_agrees_again(night):
    night.enter(1, GameResult(0))
    from_a_phone(night, 1, GameResult(1), log.UNDO, GameResult(0))
    assert (night.line(1).game.winner, night.card.flagged) == (0, False)


@pytest.mark.parametrize(
    ("number", "ours", "theirs", "flagged"),
    [
        (1, [GameResult(0)], [GameResult(0), log.UNDO], False),
        (1, [GameResult(0)], [GameResult(0), GameResult(1)], True),
        (1, [GameResult(0), MAXIMUM], [GameResult(0), MAXIMUM, GameResult(1)], True),
        (7, [Peg(1, 0, 2)] * 2, [*[Peg(1, 0, 2)] * 2, log.UNDO], False),
        (
            7,
            [Peg(1, 0, 2), Peg(1, 1, 4)],
            [Peg(1, 0, 2), Peg(1, 1, 4), log.UNDO, Peg(1, 1, 6)],
            True,
        ),
    ],
)
def test_agreeing_with_an_entry_gives_no_right_to_take_it_back(
    night, number, ours, theirs, flagged
):
    head = night.enter(number, *ours)
    from_a_phone(night, number, *theirs)
    assert (night.line(number).game.head, night.card.flagged) == (head, flagged)


def test_keeping_the_cards_winner_keeps_the_other_phones_180(night):
    night.enter(1, GameResult(0))
    from_a_phone(night, 1, GameResult(1), MAXIMUM)
    pick(night, theirs=False)
    game = night.line(1).game
    assert (game.winner, [feat["score"] for feat in game.feats]) == (0, [180])


def test_a_disagreement_ends_when_the_card_comes_round(night):
    head = night.enter(1, GameResult(0))
    from_a_phone(night, 1, GameResult(1))
    from_a_phone(night, 1, GameResult(1), follows=head, by=night.home_captain)
    assert (night.line(1).game.winner, night.card.flagged) == (1, False)


def test_a_sender_who_never_heard_that_the_card_went_can_still_mend_it(night):
    home_win(night)
    from_a_phone(night, 1, GameResult(1), follows=night.line(1).game.head, by=night.home_captain)
    assert night.table("darts")["Crown B"][4] == 1
    assert (night.card.signatures.last().kind, night.card.flagged) == ("changed", False)


def test_a_late_winner_never_replaces_one_under_a_typed_score(night):
    head = night.enter(1, GameResult(0))
    scores = {"darts": StatedScore((3, 2)), "doms": StatedScore((2, 2))}
    record_result(night.match, scores, by=night.secretary)
    from_a_phone(night, 1, GameResult(1), follows=head)
    assert (night.line(1).game.winner, night.card.flagged) == (0, True)


def test_entries_that_follow_one_lost_in_a_restore_are_not_stuck(night):
    night.enter(7, Peg(1, 0, 2))
    from_a_phone(night, 7, Peg(1, 1, 6), follows=uuid.uuid4())
    from_a_phone(night, 1, GameResult(1), follows=uuid.uuid4())
    assert [each.theirs for each in held_entries(night.card, night.home_captain)] == [
        ["Crown B pegged 6, now on 6"]
    ]
    assert night.line(1).game.winner == 1


def test_one_phone_types_the_darts_and_another_the_doms(night):
    darts, doms = {"darts": StatedScore((3, 2))}, {"doms": StatedScore((1, 3))}
    from_a_phone(night, None, match_score.to_payload(darts), by=night.home_captain)
    from_a_phone(night, None, match_score.to_payload(doms))
    assert (match_score.in_force(night.card.entries.all()), night.card.flagged) == (
        darts | doms,
        False,
    )


def test_an_entry_for_a_game_that_has_since_changed_is_refused(night):
    made_for_darts = night.line(1).fingerprint
    captain = signed_in(night.home_captain)
    response = post_entry(captain, night.line(6), "result", result=0, fingerprint=made_for_darts)
    assert "Game 6 is now singles of Block to 100" in words(response)
    assert night.line(6).game.head is None


def test_nobody_chooses_against_a_version_that_they_have_not_seen(night):
    night.enter(7, Peg(1, 0, 2))
    from_a_phone(night, 7, Peg(1, 1, 6))
    (found,) = held_entries(night.card, night.home_captain)
    night.enter(7, Peg(1, 0, 8))
    with pytest.raises(log.Conflict):
        choose(night.match, found.id, found.seen, theirs=True, by=night.home_captain)


def test_an_impossible_entry_goes_back_to_its_phone(night):
    night.enter(6, GameResult(0))
    with pytest.raises(Refusal, match="cannot hold 150"):
        from_a_phone(night, 6, HandResult(1, 0, (150,)))
    assert not night.card.asides.exists()


def test_two_different_typed_scores_wait_for_a_choice(night):
    def typed(home, away):
        return match_score.to_payload({"darts": StatedScore((home, away))})

    from_a_phone(night, None, typed(3, 2), by=night.home_captain)
    from_a_phone(night, None, typed(2, 3))
    (found,) = held_entries(night.card, night.home_captain)
    assert (found.on_card, found.theirs) == (["Darts 3–2"], ["Darts 2–3"])
    pick(night, theirs=True)
    assert match_score.in_force(night.card.entries.all()) == {"darts": StatedScore((2, 3))}


def test_two_names_for_one_place_disagree_and_one_signing_is_made_once(night):
    def name(player, by, game=1):
        name_player(night.card.match, Choice(0, Place(game, 0), player), before_sending=True, by=by)

    night.winners(0)  # so the line-ups are not secret
    name(night.players["Ann Ash"], night.home_captain)
    name(night.players["Bob Beech"], night.away_captain)
    (found,) = held_entries(night.card, night.home_captain)
    assert (found.on_card, found.theirs) == (["Ann Ash"], ["Bob Beech"])
    pick(night, theirs=True)
    assert night.line(1).player_names()[0] == ["Bob Beech"]

    name("Zoe New", night.home_captain, game=2)
    name("zoe new", night.away_captain, game=2)
    assert night.league.players.filter(name__iexact="zoe new").count() == 1
    assert not night.card.flagged


class TestADeadPhone:
    """A marker pegged some of game 7. The captain finished it by its winner, and sent the card."""

    @pytest.fixture
    def marker(self, night):
        marker = marker_of(night.match, night.home_captain)
        self.last = night.enter(7, Peg(1, 0, 2), log.UNDO, by=marker)
        night.winners(0, 0, 0, 1, 1, 0, 0, 0, 1)
        send_card(night.match, by=night.home_captain)
        confirm_card(night.match, version(night.card), by=night.away_captain)
        MarkerCode.objects.update(expires_at=timezone.now() - dt.timedelta(hours=1))
        return marker

    def test_late_pegs_that_agree_are_kept_and_the_card_stays_confirmed(self, night, marker):
        from_a_phone(night, 7, *TO_61[0], follows=self.last, by=marker)
        assert pegs(night) == [61, 0]
        assert (night.card.status, night.card.flagged) == ("confirmed", False)

    def test_late_pegs_that_contradict_go_to_a_person(self, night, marker):
        table = night.table()
        from_a_phone(night, 7, *TO_61[1], follows=self.last, by=marker)
        assert (night.table(), night.card.flagged) == (table, True)
        with pytest.raises(Refusal, match="dispute it"):
            pick(night, theirs=True, by=night.away_captain)
        pick(night, theirs=True)
        assert night.table("doms")["Crown B"][4:6] == (2, 2)
        assert (night.card.status, night.card.flagged) == ("provisional", False)

    @pytest.mark.parametrize("event", [GameResult(1), Feat(0, "visit", 180), log.UNDO])
    def test_nothing_late_changes_a_sent_card_by_itself(self, night, marker, event):
        before = version(night.card)
        from_a_phone(night, 1, event, follows=night.line(1).game.head, by=night.home_captain)
        assert (version(night.card), night.card.flagged) == (before, True)

    def test_a_revoked_code_hands_in_nothing(self, night, marker):
        revoke_marker_code(night.match, by=night.home_captain)
        with pytest.raises(PermissionDenied):
            from_a_phone(night, 7, Peg(1, 0, 2), follows=self.last, by=marker)


@pytest.mark.parametrize(
    ("tie_break", "legs", "flagged"), [("difference", [9, 0], False), ("legs", None, True)]
)
def test_late_legs_go_to_a_person_where_they_could_reorder_the_table(db, tie_break, legs, flagged):
    rulebook = PRESETS["darts-and-doms"].rulebook
    tables = tuple(replace(table, tie_breaks=(tie_break,)) for table in rulebook.tables)
    night = Night(replace(rulebook, tables=tables))
    night.winners(*[0] * 9)
    for number in (2, 3, 4):
        night.enter(number, GameResult(0, (2, 0)))
    send_card(night.match, by=night.home_captain)
    confirm_card(night.match, version(night.card), by=night.away_captain)
    from_a_phone(night, 1, LegResult(1, 0), LegResult(2, 0), follows=night.line(1).game.head)
    assert (night.card.scores.get(section="darts").legs, night.card.flagged) == (legs, flagged)


def test_a_late_void_game_does_not_put_a_section_into_the_table(night):
    home_win(night)
    head = night.enter(9, log.UNDO)
    from_a_phone(night, 9, unplayed_result(night.line(9).game.terms, None), follows=head)
    assert night.table("doms")["Red Lion A"][0] == 0
    assert len(held_entries(night.card, night.home_captain)) == 1


def test_a_disagreement_is_pointed_out_beside_send(night):
    night.winners(*[0] * 9)
    from_a_phone(night, 2, GameResult(1))
    page = words(signed_in(night.home_captain).get(night.card.get_absolute_url()))
    assert "disagree on game 2. Say which is right Not sent. Darts: Red Lion A won 5–0." in page


def test_the_site_refuses_an_entry_that_another_account_made(night):
    fields = {"pad": "result", "id": uuid.uuid4(), "result": 0}
    headers = {"From-Outbox": "true", "Entry-Maker": str(night.home_captain.pk)}
    answers = [
        signed_in(sender).post(night.line(1).get_absolute_url(), fields, headers=headers)
        for sender in (night.away_captain, night.home_captain)
    ]
    assert [answer.status_code for answer in answers] == [403, 200]
    assert night.line(1).game.entries.get().author == night.home_captain
