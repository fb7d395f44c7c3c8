"""An import that swaps or removes a match, and its undoing, charge nobody twice."""

import pytest

from league.access.actors import HOST
from league.cards.operations import record_result
from league.clubs.models import League
from league.fixtures.models import Match
from league.money import operations as book
from league.money.queries import Accounts, fines_to_decide
from league.sheets.models import Import
from league.sheets.operations import undo_import
from scoring.match import StatedScore
from tests.sheets.sheets import sheet

pytestmark = pytest.mark.usefixtures("season_over")

WALKOVER, PLAYED = "06/10/2026,Swan,Bell,home w/o", "06/10/2026,Oak,Yew,6-3"
LATER = ["13/10/2026,Bell,Oak,", "13/10/2026,Yew,Swan,"]
SWAPPED = ["06/10/2026,Bell,Swan,away w/o", "06/10/2026,Yew,Oak,3-6", *LATER]
OWED = {"Bell": 1000, "Oak": 300, "Yew": 300}


@pytest.fixture
def league(secretary):
    """Bell have been fined £10, and a match that cost £3 a side would now cost £5."""
    secretary.imports(sheet(WALKOVER, PLAYED, *LATER))
    league = League.objects.get()
    book.set_up_book(league, "GBP", by=HOST)
    book.add_charge(league, "walkover", 1000, by=HOST)
    book.change_charge(book.add_charge(league, "match", 300, by=HOST), 500, by=HOST)
    book.decide_fines(league, fines_to_decide(league).proposed, by=HOST)
    return league


def owed(league):
    assert len(fines_to_decide(league)) == 0
    balances = Accounts(league.book, league.seasons.get()).balances
    return {payer.name: each.balance for payer, each in balances.items() if each.balance}


def undo():
    undo_import(Import.objects.first(), by=HOST)


def test_a_swapped_match_keeps_its_fine_and_its_price_and_so_does_the_undo(secretary, league):
    before = secretary.matches()
    secretary.imports(sheet(*SWAPPED))
    assert owed(league) == OWED
    undo()
    assert (owed(league), secretary.matches()) == (OWED, before)


def test_a_removed_match_comes_back_with_its_fine(secretary, league):
    shorter = sheet(PLAYED, *LATER)
    secretary.imports(shorter, secretary.answer(shorter, "no longer has", "remove"))
    assert [fine.amount for fine in fines_to_decide(league).unfounded] == [1000]
    undo()
    assert owed(league) == OWED


def test_undoing_a_swap_does_not_double_a_match_that_has_been_corrected_since(secretary, league):
    secretary.imports(sheet(*SWAPPED))
    swapped = Match.objects.get(home__team__name="Yew", away__team__name="Oak")
    record_result(swapped, {"match": StatedScore((4, 5))}, by=HOST)
    undo()
    assert [m for m in secretary.matches() if "Oak" in m and "Yew" in m] == ["Yew v Oak 06/10 4-5"]
    assert owed(league) == OWED
