"""The database's quick filter of names never drops one that the exact comparison would keep."""

import pytest

from league.access.actors import HOST
from league.cards.confirmation import settle_card
from league.clubs.models import Player
from league.common.names import is_found_by, may_be_found_by
from league.seasons.operations import register_player
from league.transfer.erasure import doubtful_texts, erase_player

NAMES = [
    "Pat O'Neill",
    "Seán O’Neill",
    "Jo-Ann STRAUSS",
    "Jo Strauß",
    "Ｂｏｂ",
    "Олег",
    "?!",
    "A_1",
]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("neill pat", ["Pat O'Neill"]),
        ("TONEI", ["Pat O'Neill"]),
        ("o’néill", ["Pat O'Neill", "Seán O’Neill"]),
        ("sean", ["Seán O’Neill"]),
        ("joann", ["Jo-Ann STRAUSS"]),
        ("strauß", ["Jo-Ann STRAUSS", "Jo Strauß"]),
        ("bob", ["Ｂｏｂ"]),
        ("ｐａｔ", ["Pat O'Neill"]),
        ("ОЛЕ", ["Олег"]),
        ("?", ["?!"]),
        ("_1", ["A_1"]),
        ("%", []),
        ("\\", []),
    ],
)
def test_a_search_finds_a_name_whatever_its_case_accents_or_punctuation(night, typed, found):
    ours = [night.league.players.create(name=name).pk for name in NAMES]
    likely = Player.objects.filter(may_be_found_by(typed), pk__in=ours).order_by("pk")
    assert [each.name for each in likely if is_found_by(each.name, typed)] == found


def test_plain_names_without_the_letters_are_not_read(night):
    assert [each.name for each in Player.objects.filter(may_be_found_by("BEECH"))] == ["Bob Beech"]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("Pat O’Neill", "PAT O'NEILL"), ("Jo Strauss", "Jo Strauß"), ("Олег Ким", "олег ким")],
)
def test_erasing_asks_about_a_namesake_who_is_spelt_another_way_and_spares_them(
    night, ours, theirs
):
    player = register_player(night.season, night.entrants["Swan"].team, ours)
    register_player(night.season, night.entrants["Plough"].team, theirs)
    match = night.result("Swan", "Plough", darts=(3, 2))
    settle_card(match, note := f"It was {ours.upper()} who rang", by=HOST)
    assert [text.words for text in doubtful_texts(player)] == [note]
    erase_player(player, by=HOST)
    assert match.card.signatures.last().note == note
