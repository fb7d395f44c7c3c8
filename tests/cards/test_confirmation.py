"""One side sends; the other confirms or disputes; the secretary settles."""

import datetime as dt
import json
import re
import uuid

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from league.cards import match_score
from league.cards.confirmation import claim_on, confirm_card, dispute_card, settle_card
from league.cards.history import clear_card, move_card, put_back
from league.cards.lineups import Place, name_players
from league.cards.models import Card
from league.cards.operations import (
    lock_card,
    record_card_entry,
    record_game_entries,
    send_card,
    state_and_send,
)
from league.cards.signatures import snapshot, version
from league.common.errors import Refusal
from league.play.log import UNDO, Conflict, Submission, head
from scoring import GameResult
from scoring.match import StatedScore
from tests.builders import signed_in, usual_night, words
from tests.cards.helpers import home_win
from tests.remembering import remembered

RESULTS = "/leagues/test-league/2026-27/results/"


@pytest.fixture
@remembered
def sent(db):
    night = usual_night()
    night.winners(0, 0, 0, 1, 1, 0, 0, 1, 1)  # darts 3-2, doms 2-2
    send_card(night.match, by=night.home_captain)
    return night


def status(night):
    return night.card.status_on(night.league.today())


def confirm(night, by=None, **details):
    confirm_card(night.match, version(night.card), by=by or night.away_captain, **details)


def darts(night):
    return night.table("darts")["Red Lion A"][4:6]


def later(monkeypatch, **time):
    then = timezone.now() + dt.timedelta(**time)
    monkeypatch.setattr(timezone, "now", lambda: then)


def test_a_card_is_marked_provisional_until_the_other_side_confirms_it(sent, client):
    assert "Provisional" in words(client.get(RESULTS))
    assert "This counts 1 provisional result." in sent.standings().notes
    with pytest.raises(Refusal, match="confirmed by the other side"):
        confirm(sent, by=sent.home_captain)
    confirm(sent)
    assert "Provisional" not in words(client.get(RESULTS))


def test_silence_confirms_after_the_leagues_time(night, client, monkeypatch):
    signed_in(night.secretary).post("/office/test-league/confirming/", {"days": 7})
    night.league.refresh_from_db()
    home_win(night)
    later(monkeypatch, days=6)
    assert "Provisional" in words(client.get(RESULTS))
    assert "Waiting for you to confirm" in words(signed_in(night.away_captain).get("/cards/"))
    later(monkeypatch, days=3)
    assert "Provisional" not in words(client.get(RESULTS))


def test_the_other_side_has_all_of_the_last_day_to_answer(sent):
    last_day = sent.league.today() + dt.timedelta(sent.league.days_to_confirm)
    statuses = [sent.card.status_on(last_day + dt.timedelta(late)) for late in (0, 1)]
    assert statuses == ["provisional", "confirmed"]


def test_saving_the_same_score_or_winner_again_leaves_a_card_confirmed(sent):
    confirm(sent)
    same = match_score.to_payload({"darts": StatedScore((3, 2)), "doms": StatedScore((2, 2))})
    for _ in range(2):
        entry = Submission(same, head(list(sent.card.entries.all())))
        record_card_entry(sent.match, entry, by=sent.home_captain)
    sent.enter(1, GameResult(0))
    assert [each.kind for each in sent.card.signatures.all()] == ["sent", "confirmed"]
    assert status(sent) == "confirmed"
    with pytest.raises(Refusal, match="have sent this card"):
        sent.enter(1, GameResult(0), by=sent.away_captain)


@pytest.mark.parametrize("by_silence", [False, True])
def test_a_senders_changes_and_their_undo_leave_a_card_confirmed(sent, monkeypatch, by_silence):
    later(monkeypatch, days=5) if by_silence else confirm(sent)
    sent.enter(1, GameResult(1))
    sent.enter(2, GameResult(0, (2, 1)))  # the same winner, but it is more than was confirmed
    sent.enter(1, UNDO)
    assert (status(sent), darts(sent)) == ("provisional", (3, 2))
    sent.enter(2, UNDO)
    assert (status(sent), darts(sent)) == ("confirmed", (3, 2))


@pytest.mark.parametrize(("answer", "then"), [("confirm", "provisional"), ("dispute", "disputed")])
def test_an_undo_does_not_overrule_the_other_sides_answer_to_the_change(sent, answer, then):
    confirm(sent)
    sent.enter(1, GameResult(1))
    if answer == "confirm":
        confirm(sent)
    else:
        dispute_card(sent.match, {"darts": StatedScore((1, 4))}, "", by=sent.away_captain)
    sent.enter(1, UNDO)
    assert status(sent) == then


def test_silence_while_a_card_was_changed_does_not_confirm_it_as_it_was(sent, monkeypatch):
    sent.enter(1, GameResult(1))
    later(monkeypatch, days=5)
    sent.enter(1, UNDO)
    assert status(sent) == "provisional"


def test_going_back_to_an_old_score_needs_confirming_once_silence_has_confirmed_a_new_one(night):
    night.winners(0, 0, 0, 1, 1, 0, 1, 0, 0)
    send_card(night.match, by=night.home_captain)
    for winner in (1, 0):
        yesterday = night.league.today() - dt.timedelta(days=1)
        Card.objects.filter(pk=night.match.pk).update(answer_by=yesterday)
        night.enter(1, GameResult(winner))
        assert night.card.status_on(night.league.today()) == "provisional"


def test_a_stale_confirmation_is_refused(sent):
    read = version(sent.card)
    sent.enter(1, GameResult(1))
    with pytest.raises(Conflict, match="the card has changed"):
        confirm_card(sent.match, read, by=sent.away_captain)
    assert status(sent) == "provisional"


def test_a_card_is_not_confirmed_unseen_after_one_player_is_swapped_for_another(sent):
    def name(player):
        name_players(sent.match, 0, {Place(1, 0): sent.players[player]}, by=sent.home_captain)

    name("Ann Ash")
    seen = version(sent.card)
    name("Bob Beech")
    with pytest.raises(Conflict, match="has changed"):
        confirm_card(sent.match, seen, by=sent.away_captain)


def test_any_change_after_confirmation_needs_confirming_again(sent):
    confirm(sent)
    sent.enter(1, GameResult(1))
    assert (status(sent), darts(sent)) == ("provisional", (2, 3))
    confirm(sent)
    name_players(sent.match, 0, {Place(1, 0): sent.players["Ann Ash"]}, by=sent.home_captain)
    assert status(sent) == "provisional"


def test_an_entry_that_arrives_twice_changes_no_confirmation(sent):
    confirm(sent)
    entry = sent.line(1).game.entries.get()
    again = Submission(entry.payload, None, entry.id)
    record_game_entries(sent.line(1), again, by=sent.away_captain)
    assert status(sent) == "confirmed"


def test_the_other_side_cannot_overwrite_a_sent_card(sent):
    with pytest.raises(Refusal, match="Red Lion A have sent this card"):
        sent.enter(1, GameResult(1), by=sent.away_captain)
    assert darts(sent) == (3, 2)


def test_the_other_captains_different_score_is_a_dispute(sent, client):
    score = {"id": uuid.uuid4(), "darts_home": 2, "darts_away": 3}
    for _ in range(2):
        signed_in(sent.away_captain).post(f"/cards/{sent.match.pk}/score/", score)
    assert (status(sent), darts(sent)) == ("disputed", (3, 2))
    assert sent.card.signatures.filter(kind="disputed").count() == 1
    assert "Disputed" in words(client.get(RESULTS))
    assert "Disputed" in words(signed_in(sent.secretary).get("/office/test-league/"))
    card = signed_in(sent.home_captain).get(sent.card.get_absolute_url())
    assert "Crown B disputed the card, and make it Darts 2–3." in words(card)


def test_a_dispute_that_is_not_about_the_score_outlasts_silence_a_change_and_its_undo(
    sent, monkeypatch
):
    dispute_card(sent.match, {"darts": StatedScore((3, 2))}, "Des is banned", by=sent.away_captain)
    later(monkeypatch, days=30)
    assert status(sent) == "disputed"
    for entry in (GameResult(1), UNDO):
        sent.enter(1, entry)
        assert (status(sent), sent.card.flagged) == ("disputed", True)


def test_a_dispute_stands_through_every_change_until_its_score_is_matched(sent):
    dispute_card(sent.match, {"darts": StatedScore((1, 4))}, "", by=sent.away_captain)
    name_players(sent.match, 0, {Place(1, 0): sent.players["Ann Ash"]}, by=sent.home_captain)
    sent.enter(1, GameResult(1))
    assert (status(sent), darts(sent)) == ("disputed", (2, 3))
    card = words(signed_in(sent.home_captain).get(sent.card.get_absolute_url()))
    assert "Crown B disputed the card, and make it Darts 1–4." in card
    sent.enter(2, GameResult(1))
    assert (status(sent), sent.card.flagged) == ("provisional", False)
    sent.enter(6, GameResult(1))
    assert status(sent) == "provisional"


def test_a_dispute_outlasts_clearing_the_card_and_sending_it_again(sent):
    dispute_card(sent.match, {"darts": StatedScore((2, 3))}, "", by=sent.away_captain)
    clear_card(sent.match, by=sent.home_captain)
    home_win(sent)
    assert status(sent) == "disputed"


def test_only_the_side_that_disputed_withdraws_it(sent):
    dispute_card(sent.match, {}, "Eve won game 1", by=sent.away_captain)
    for signed_by in (None, "Eve Elm"):
        with pytest.raises(Refusal, match="by the other side"):
            confirm(sent, by=sent.home_captain, signed_by=signed_by)
    confirm(sent)
    sent.enter(1, GameResult(1))
    assert status(sent) == "provisional"


def test_a_settled_card_is_settled_again_once_both_disputes_are_withdrawn(sent):
    settle_card(sent.match, "The paper card", by=sent.secretary)
    for captain in (sent.home_captain, sent.away_captain):
        dispute_card(sent.match, {}, "It is wrong", by=captain)
    confirm(sent)
    assert status(sent) == "disputed"
    confirm(sent, by=sent.home_captain)
    assert status(sent) == "settled"


def test_changing_a_dispute_starts_from_the_disputing_sides_own_words(sent):
    dispute_card(sent.match, {"darts": StatedScore((1, 4))}, "Eve won two", by=sent.away_captain)
    form = signed_in(sent.away_captain).get(f"/cards/{sent.match.pk}/score/").context["form"]
    boxes = ("darts_home", "darts_away", "doms_home", "doms_away", "note")
    assert [form[name].value() for name in boxes] == [1, 4, 2, 2, "Eve won two"]


def signed_state(night):
    card = night.card
    page = signed_in(night.home_captain).get(card.get_absolute_url())
    fields = ("status", "sent_at", "sent_by", "sent_for", "answer_by", "flagged")
    return [getattr(card, name) for name in fields], page.context["last_word"], night.table()


ANSWERS = {
    "unanswered": lambda night: None,
    "confirmed": confirm,
    "disputed": lambda night: dispute_card(night.match, {}, "Wrong", by=night.away_captain),
}


@pytest.mark.parametrize("answer", ANSWERS.values(), ids=ANSWERS)
@pytest.mark.parametrize("moving", [False, True], ids=["cleared", "moved"])
def test_undoing_a_clear_or_a_move_leaves_the_card_signed_as_it_was(sent, answer, moving):
    other = sent.add_match("Red Lion A", "Swan")
    answer(sent)
    before = signed_state(sent)
    if moving:
        move_card(sent.match, other, by=sent.home_captain)
    else:
        clear_card(sent.match, by=sent.home_captain)
    began_at = sent.card.rewrites.get().began_at
    for _ in range(2):
        put_back(sent.match, began_at, by=sent.home_captain)
    assert signed_state(sent) == before
    assert (sent.card.rewrites.count(), sent.card.signatures.filter(kind="restored").count()) == (
        2,
        1,
    )


@pytest.mark.parametrize("answer", ANSWERS.values(), ids=ANSWERS)
@pytest.mark.parametrize("kept", [None, ("standing", "sent_for")], ids=["now", "first release"])
def test_a_card_that_the_secretary_signed_over_can_be_restored(sent, answer, kept):
    answer(sent)
    before, signed = signed_state(sent), json.loads(json.dumps(snapshot(sent.card)))
    settle_card(sent.match, "From a spreadsheet", by=sent.secretary)
    restoring = {name: signed[name] for name in kept or signed}
    with lock_card(sent.match, sent.secretary, restoring=restoring):
        pass
    assert signed_state(sent) == before


def test_the_days_that_a_card_was_cleared_are_not_days_of_silence(sent, monkeypatch):
    clear_card(sent.match, by=sent.home_captain)
    later(monkeypatch, days=10)
    put_back(sent.match, sent.card.rewrites.get().began_at, by=sent.home_captain)
    assert sent.card.answer_by == sent.league.today() + dt.timedelta(3)


def test_an_old_undo_cannot_end_a_later_dispute(sent):
    confirm(sent)
    clear_card(sent.match, by=sent.home_captain)
    began_at = sent.card.rewrites.get().began_at
    put_back(sent.match, began_at, by=sent.home_captain)
    dispute_card(sent.match, {}, "On second thoughts", by=sent.away_captain)
    sent.enter(1, GameResult(1))
    put_back(sent.match, began_at, by=sent.home_captain)
    assert status(sent) == "disputed"


@pytest.mark.parametrize(
    ("who", "page", "data"),
    [
        ("home_captain", "send/", {}),
        ("home_captain", "walkover/", {"absent": "away"}),
        ("away_captain", "confirm/", {}),
        ("away_captain", "score/", {"pad": "dispute", "note": "Wrong"}),
        ("secretary", "settle/", {"reason": "The paper card"}),
        ("secretary", "walkover/", {"absent": "away"}),
    ],
)
def test_a_form_that_is_sent_twice_signs_the_card_once(sent, who, page, data):
    phone, card = signed_in(getattr(sent, who)), sent.card
    data, counts = {"id": uuid.uuid4(), "version": version(card), **data}, []
    for _ in range(2):
        assert phone.post(card.get_absolute_url() + page, data).status_code == 302
        counts.append((card.signatures.count(), card.entries.count()))
    assert counts[0] == counts[1]


def test_a_dispute_must_say_something(sent):
    with pytest.raises(Refusal, match="say what is wrong"):
        dispute_card(sent.match, {}, "", by=sent.away_captain)


def test_a_captain_cannot_sign_without_end_and_the_secretary_still_can(sent, monkeypatch):
    monkeypatch.setattr("league.cards.signatures.MOST_SIGNATURES", 2)
    dispute_card(sent.match, {}, "Once", by=sent.away_captain)
    with pytest.raises(Refusal, match="the limit"):
        dispute_card(sent.match, {}, "Twice", by=sent.away_captain)
    settle_card(sent.match, "Enough", by=sent.secretary)
    assert sent.card.status == "settled"


def test_the_secretary_amends_only_with_a_fresh_reason_and_has_the_last_word(sent, monkeypatch):
    with pytest.raises(Refusal, match="Give a reason first"):
        sent.enter(1, GameResult(1), by=sent.secretary)
    with pytest.raises(PermissionDenied):
        settle_card(sent.match, "I say so", by=sent.home_captain)
    settle_card(sent.match, "The paper card has it", by=sent.secretary)
    sent.enter(1, GameResult(1), by=sent.secretary)
    assert (status(sent), darts(sent)) == ("settled", (2, 3))
    with pytest.raises(Refusal, match="has settled this card"):
        sent.enter(1, UNDO)
    later(monkeypatch, hours=2)
    with pytest.raises(Refusal, match="Give a reason first"):
        sent.enter(1, UNDO, by=sent.secretary)


def test_a_sent_cards_game_has_keys_only_for_someone_who_can_change_it(sent):
    address = f"/cards/{sent.match.pk}/games/1/"
    assert 'id="undo"' in signed_in(sent.home_captain).get(address).text
    for reader, why in ((sent.away_captain, "dispute it"), (sent.secretary, "Give a reason")):
        page = signed_in(reader).get(address)
        assert why in words(page)
        assert "Change an entry" not in words(page)
        assert 'name="pad"' not in page.text


def test_a_captain_can_sign_on_the_others_phone(sent):
    confirm(sent, by=sent.home_captain, signed_by="Eve Elm")
    page = words(signed_in(sent.secretary).get(f"/cards/{sent.match.pk}/history/"))
    assert (
        "Crown B confirmed the card, signed by Eve Elm on the other side’s phone. Red Lion A"
        in page
    )


class TestADisputedScore:
    """Red Lion A typed 3-2 and 2-2. Crown B make the darts 2-3."""

    THEIRS = {"darts": StatedScore((2, 3)), "doms": StatedScore((2, 2))}

    @pytest.fixture
    def disputed(self, night):
        typed = match_score.to_payload(self.THEIRS | {"darts": StatedScore((3, 2))})
        state_and_send(night.card.match, typed, by=night.home_captain)
        dispute_card(night.match, self.THEIRS, "", by=night.away_captain)
        return night

    @pytest.mark.parametrize(
        ("button", "score"),
        [("Keep Darts 3–2, Doms 2–2", (3, 2)), ("Change it to Darts 2–3, Doms 2–2", (2, 3))],
    )
    def test_the_secretary_settles_it_either_way_in_one_tap(self, disputed, button, score):
        secretary, card = signed_in(disputed.secretary), disputed.card.get_absolute_url()
        claim = re.search(rf'(?:value="(\d+)")?>{button}<', secretary.get(card).text)[1]
        for _ in range(2):
            secretary.post(f"{card}settle/", {"reason": "The paper card", "claim": claim or ""})
        assert (darts(disputed), status(disputed)) == (score, "settled")
        assert disputed.card.signatures.filter(kind="settled").count() == 1

    def test_a_score_that_has_been_replaced_is_not_taken(self, disputed):
        seen = claim_on(disputed.card).id
        again = self.THEIRS | {"darts": StatedScore((1, 4))}
        dispute_card(disputed.match, again, "", by=disputed.away_captain)
        with pytest.raises(Conflict):
            settle_card(disputed.match, "Agreed", claim_id=seen, by=disputed.secretary)
        assert (darts(disputed), status(disputed)) == ((3, 2), "disputed")

    def test_their_score_is_not_offered_against_a_full_set_of_games(self, sent):
        dispute_card(sent.match, self.THEIRS, "", by=sent.away_captain)
        page = words(signed_in(sent.secretary).get(sent.card.get_absolute_url()))
        assert "Settle, then change it" in page
        assert "Change it to" not in page
