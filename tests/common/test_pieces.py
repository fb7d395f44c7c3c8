from typing import NamedTuple

import pytest

from league.clubs.models import Team
from league.common.templatetags.pieces import piece
from league.tables.templatetags.tables import Line


class Holder(NamedTuple):
    team: Team


def line(home):
    return Line("/match/", home, "Swan", (), (), "", "", "", "")


def test_a_piece_is_drawn_again_for_other_values_and_keeps_text_as_text():
    assert ">Crown<" in piece("tables/fixture.html", line=line("Crown"))
    assert ">&lt;b&gt;Crown<" in piece("tables/fixture.html", line=line("<b>Crown"))


@pytest.mark.parametrize("given", [Team(pk=1), (Team(pk=1),), Holder(Team(pk=1))])
def test_a_piece_refuses_a_model_as_it_would_miss_a_new_name(given):
    with pytest.raises(TypeError, match="a model equals its older self"):
        piece("tables/fixture.html", line=given)
