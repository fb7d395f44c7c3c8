"""What a secretary types in one box of the week's sheet, and how a result is shown there."""

import re
import unicodedata

from league.cards.models import Absent
from league.common.errors import Refusal
from league.sheets.reading.scores import DASHES, is_postponed
from scoring.match import Pair
from scoring.words import quoted

SCORE = re.compile(r"([0-9]{1,3}) ?(?:[-:/.,+ ]|vs?|to) ?([0-9]{1,3})")
WALKOVER = r"(?:w[/.]?o\.?|walk[ -]?over)"
# A walkover is named after the side that is given it, as on paper. The other side was absent.
WALKOVERS = {
    Absent.AWAY: re.compile(rf"h(?:ome)? ?(?:{WALKOVER}|w)|{WALKOVER} (?:to )?h(?:ome)?|w-l"),
    Absent.HOME: re.compile(rf"a(?:way)? ?(?:{WALKOVER}|w)|{WALKOVER} (?:to )?a(?:way)?|l-w"),
    Absent.BOTH: re.compile(r"neither|l-l"),
}
WRITTEN = {Absent.AWAY: "home w/o", Absent.HOME: "away w/o", Absent.BOTH: "neither"}


def read_box(typed: str, out_of: int | None = None) -> Pair | Absent:
    """`63` is read as 6-3 only where that makes up all the games, which are `out_of`."""
    text = " ".join(unicodedata.normalize("NFKC", typed).translate(DASHES).casefold().split())
    if score := SCORE.fullmatch(text):
        return int(score[1]), int(score[2])
    if re.fullmatch("[0-9]{2}", text) and int(text[0]) + int(text[1]) == out_of:
        return int(text[0]), int(text[1])
    for absent, pattern in WALKOVERS.items():
        if pattern.fullmatch(text):
            return absent
    if re.search(rf"\b{WALKOVER}|conceded|no[ -]?show", text):
        raise Refusal("Say who gets the walkover: home w/o, away w/o or neither.")
    if is_postponed(text):
        raise Refusal("Leave a postponed match empty, and give it a new date.")
    raise Refusal(f"{quoted(typed)} is not a score. Type it like 6-3, home side first.")


def written(value: Pair | Absent | None) -> str:
    if isinstance(value, Absent):
        return WRITTEN[value]
    return f"{value[0]}-{value[1]}" if value else ""
