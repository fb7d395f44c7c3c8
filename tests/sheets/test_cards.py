"""Imports into a season whose captains use cards."""

import datetime as dt

import pytest
from django.core.exceptions import PermissionDenied

from league.access.actors import HOST
from league.cards import match_score
from league.cards.confirmation import confirm_card
from league.cards.models import Card, CardStatus
from league.cards.operations import record_card_entry, send_card
from league.cards.signatures import version
from league.fixtures.models import Match
from league.play import log
from league.play.log import Conflict
from league.sheets import operations
from league.sheets.findings import Choices
from league.sheets.models import Import
from league.sheets.operations import Job, import_file
from league.sheets.parse.files import File
from scoring.match import StatedScore
from tests.sheets.sheets import TWO_SCORES, sheet, tonight
from tests.sheets.stored import undo
from tests.transfer.files import everything

WINNERS = (0, 0, 0, 1, 1, 0, 1, 1, 1)  # darts 3-2, doms 1-3


def sent(night):
    payload = match_score.to_payload({"darts": StatedScore((3, 2)), "doms": StatedScore((1, 3))})
    record_card_entry(night.match, log.Submission(payload, None), by=night.home_captain)
    send_card(night.match, by=night.home_captain)


def confirmed(night):
    sent(night)
    confirm_card(night.match, version(Card.objects.get()), by=night.away_captain)


def test_a_sent_card_is_never_overwritten(night, secretary):
    night.winners(*WINNERS)
    send_card(night.match, by=night.home_captain)
    before = everything()
    secretary.imports(tonight("3-2"))
    assert everything() == before
    assert "its card says 3-2 and 1-3" in secretary.is_refused(tonight("2-3"))


@pytest.mark.parametrize("winners", [WINNERS[:1], WINNERS], ids=["begun", "full"])
def test_a_card_that_has_not_been_sent_is_not_overwritten(night, secretary, winners):
    night.winners(*winners)
    assert "its card is being filled in, or is not sent" in secretary.is_refused(tonight("3-2"))


def test_a_correction_made_on_an_imported_card_is_not_overwritten(night, secretary):
    secretary.imports(tonight("3-2"))
    payload = match_score.to_payload({"darts": StatedScore((2, 3)), "doms": StatedScore((1, 3))})
    follows = log.head(list(night.card.entries.all()))
    record_card_entry(night.match, log.Submission(payload, follows), by=night.secretary)
    assert "its card says 2-3 and 1-3" in secretary.is_refused(tonight("3-2"))


def test_a_score_must_fit_the_card(night, secretary):
    message = secretary.is_refused(tonight("6-3"))
    assert "line 2: The score does not fit the card. Darts: 6–3" in message


def test_only_the_secretary_imports(night):
    results = File("results.csv", tonight("3-2").encode())
    job = Job(results, "test-league", "2026-27")
    with pytest.raises(PermissionDenied):
        import_file(job, by=night.home_captain)
    assert import_file(job, by=night.secretary).plan.added == {"result": 1}


def test_a_captains_card_changes_only_when_asked_and_comes_back(desk, night):
    sent(night)
    assert "but its card says 3-2 and 1-3" in desk.brings(tonight("2-3"))
    assert "nothing new" in desk.answers("Keep the card, and leave this row out")
    desk.answers("Change the card to 2-3 and 1-3")
    desk.saves()
    assert night.table("darts")["Crown B"][-1] == 2
    desk.undoes()
    assert night.table("darts")["Crown B"][-1] == 0
    assert (night.card.status, night.card.sent_for) == (CardStatus.PROVISIONAL, 0)
    assert "but its card says" in desk.brings(tonight("2-3"))


def test_a_confirmed_card_is_confirmed_again_after_an_undo(night, secretary):
    confirmed(night)
    columns = ("status", "sent_at", "sent_by", "sent_for", "answer_by", "match__date")
    before = Card.objects.values(*columns).get()
    content = sheet("6/10/26,Red Lion A,Crown B,2-3,1-3,1", header=TWO_SCORES + ",meeting")
    secretary.imports(content, secretary.answer(content, "its card says", "overwrite"))
    assert Match.objects.get().date == dt.date(2026, 10, 6)
    undo()
    assert Card.objects.values(*columns).get() == before
    assert before["status"] == CardStatus.CONFIRMED


def test_a_captains_card_is_never_turned_round(night, secretary):
    confirmed(night)
    row = f"{Match.objects.get().date},Crown B,Red Lion A,{{}},3-1"
    assert (
        "the other way round" in secretary.imports(sheet(row.format("2-3"), header=TWO_SCORES))[1]
    )
    refusal = secretary.is_refused(sheet(row.format("5-0"), header=TWO_SCORES))
    assert "Red Lion A v Crown B is 0-5 and 1-3 here, but its card says 3-2 and 1-3" in refusal
    assert Match.objects.count() == 1


def test_a_card_begun_after_the_plan_was_made_is_not_overwritten(night):
    file = File("a.csv", b"home,away,darts,doms\nRed Lion A,Crown B,3-2,1-3")
    upload = operations.upload(night.season, file, Choices(), by=HOST)
    shown = operations.preview(upload, by=HOST)
    night.winners(1)
    with pytest.raises(Conflict, match="something has changed"):
        operations.save_import(upload, shown, shown.plan.version, by=HOST)
    assert Card.objects.get().sent_at is None


def test_an_import_by_the_first_release_is_undone_and_its_answers_kept(night, desk):
    confirmed(night)
    desk.brings(sheet(",Red Lion A,Crown B,2-3,1-3", ",Swan,Star,4-1,2-2", header=TWO_SCORES))
    desk.answers("Change the card to 2-3 and 1-3")
    desk.saves()
    stored, address = Import.objects.get(), desk.address
    step = {"match": night.match.pk, "stated": True, "games": [], "imported": False}
    cards = [step | {"standing": "confirmed", "sent_for": 0}]
    stored.journal = {"made": stored.journal["made"], "changed": [], "cards": cards}
    stored.choices = {"expects": "", "kinds": {}, "columns": {}, "divisions": {}, "up_to": ""}
    stored.choices |= {"answers": {"": {}}, "lasting": {"team:redloina": "=Red Lion A"}}
    stored.save()
    assert "This adds 1 result." in desk.brings("home,away,darts,doms\nRed Loin A,Swan,4-1,1-3")
    assert "Everything is back as it was" in desk.undoes(address)
    assert (Card.objects.get().status, night.table("darts")["Red Lion A"][-1]) == ("confirmed", 2)
