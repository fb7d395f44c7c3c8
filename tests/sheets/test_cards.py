"""Imports into a season whose captains use cards."""

import pytest
from django.core.exceptions import PermissionDenied

from league.cards import match_score
from league.cards.operations import record_card_entry, send_card
from league.play import log
from league.sheets.operations import Job, import_file
from league.sheets.parse.files import File
from scoring.match import StatedScore
from tests.sheets.sheets import sheet

WINNERS = (0, 0, 0, 1, 1, 0, 1, 1, 1)  # darts 3-2, doms 1-3


def tonight(darts, doms):
    return sheet(f"Red Lion A,Crown B,{darts},{doms}", header="home,away,darts,doms")


def test_a_sent_card_is_never_overwritten(night, secretary):
    night.winners(*WINNERS)
    send_card(night.match, by=night.home_captain)
    before = secretary.everything()
    secretary.imports(tonight("3-2", "1-3"))
    assert secretary.everything() == before
    assert "its card says 3-2 and 1-3" in secretary.is_refused(tonight("2-3", "1-3"))


def test_nor_is_one_that_is_being_filled_in(night, secretary):
    night.winners(0)
    assert "its card is being filled in" in secretary.is_refused(tonight("3-2", "1-3"))


def test_nor_a_correction_made_on_the_card(night, secretary):
    secretary.imports(tonight("3-2", "1-3"))
    payload = match_score.to_payload({"darts": StatedScore((2, 3)), "doms": StatedScore((1, 3))})
    follows = log.head(list(night.card.entries.all()))
    record_card_entry(night.match, log.Submission(payload, follows), by=night.secretary)
    assert "its card says 2-3 and 1-3" in secretary.is_refused(tonight("3-2", "1-3"))


def test_a_full_card_that_was_not_sent_is_pointed_out(night, secretary):
    night.winners(*WINNERS)
    assert "or is not sent" in secretary.is_refused(tonight("3-2", "1-3"))


def test_a_card_that_was_only_opened_takes_the_result(night, secretary):
    assert night.card.games.count() == 9
    secretary.imports(tonight("3-2", "1-3"))
    assert night.table("darts")["Red Lion A"] == (1, 1, 0, 0, 3, 2, 2)


def test_a_score_must_fit_the_card(night, secretary):
    message = secretary.is_refused(tonight("6-3", "1-3"))
    assert "line 2: The score does not fit the card. Darts: 6–3" in message


def test_only_the_secretary_imports(night):
    results = File("results.csv", tonight("3-2", "1-3").encode())
    job = Job(results, "test-league", "2026-27")
    with pytest.raises(PermissionDenied):
        import_file(job, by=night.home_captain)
    assert import_file(job, by=night.secretary).plan.added == {"result": 1}


def test_legs_that_only_repeat_the_games_are_not_said(secretary):
    secretary.imports(sheet("06/10/2026,Swan,Bell,6-3"), "--card=fives-close-loss")
    out, _ = secretary.imports(sheet("06/10/2026,Swan,Bell,3-6"))
    assert out == "Corrected Swan v Bell from 6-3 to 3-6.\n"


@pytest.mark.parametrize("has_result", [True, False])
def test_a_cards_games_may_be_in_two_lists(night, secretary, has_result):
    if has_result:
        secretary.imports(tonight("5-0", "0-4"))
    darts = ["Red Lion A,Crown B,,,home"] * 5
    doms = ["Red Lion A,Crown B,,,away"] * 4
    content = "Darts\n" + sheet(*darts, header="home,away,home player,away player,winner")
    content += "\n\nDoms\n" + sheet(*doms, header="home,away,home players,away players,winner")
    assert "9 games" in secretary.imports(content)[0]
    assert [night.table(key)["Red Lion A"][4:6] for key in ("darts", "doms")] == [(5, 0), (0, 4)]
