"""What one cell holds: a number, a score, a date or a name, as people write them."""

import datetime as dt
import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache
from itertools import chain
from typing import Self

from league.cards import typed_scores
from league.cards.typed_scores import plain
from league.common.errors import Refusal
from league.common.names import checked_name
from scoring.words import quoted

NUMBER = re.compile(r"[-+]?\d{1,20}(?:[.,]\d+)?(?:e[-+]?\d\d?)?")
ACCOUNTANTS_MINUS = re.compile(r"\((\d+)\)|(\d+)-")
CLOCK = re.compile(
    r"(?:1[2-9]|2[0-3]):[0-5][05](?::00)?|0?[6-9]:(?:15|30|45)|\d\d?(?:[:.]\d\d)? ?[ap]m"
)
ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?]|#+)|Err:\d{3}")
DIAGONAL = re.compile(r"[xX*#=\\/.·•×■—–-]*")
BYES = {"bye", "byeweek", "freeweek", "nogame", "nomatch", "nofixture"}


class Shape(Enum):
    """What a cell looks like, whatever its heading says."""

    BLANK = auto()  # empty, or a stand-in for a score: v, TBC, P-P
    NUMBER = auto()
    SCORE = auto()
    DATE = auto()
    TIME = auto()
    ERROR = auto()
    WORDS = auto()


@lru_cache(8192)  # a long sheet has the same names, dates and scores over and over
def shape(cell: str) -> Shape:
    text = plain(cell)
    if typed_scores.TO_COME.fullmatch(text) or typed_scores.POSTPONED.fullmatch(text):
        return Shape.BLANK
    if ERROR.fullmatch(cell):
        return Shape.ERROR
    if NUMBER.fullmatch(text):
        return Shape.NUMBER
    if CLOCK.fullmatch(text):
        return Shape.TIME
    form = _date_form(cell)
    if form and (form["year"] or form["month"] in MONTHS):  # and so it cannot be a score, like 6-3
        return Shape.DATE
    is_score = typed_scores.SCORE.fullmatch(text) and not re.search(r"\d ?[ /] ?\d|\d{4}", text)
    return Shape.SCORE if is_score else Shape.WORDS


def is_number(cell: str) -> bool:
    return shape(cell) == Shape.NUMBER


def is_date(cell: str) -> bool:
    return shape(cell) == Shape.DATE


def is_figure(cell: str) -> bool:
    return shape(cell) in (Shape.NUMBER, Shape.SCORE)


def is_versus(cell: str) -> bool:
    return cell.casefold() in ("v", "v.", "vs", "vs.", "versus")


def is_bye(cell: str) -> bool:
    return wording(cell) in BYES


def is_result(cell: str) -> bool:
    """Whether a cell of a grid says anything of its match."""
    text = plain(cell)
    marked = typed_scores.POSTPONED.fullmatch(text) or typed_scores.WALKOVER_WORD.match(text)
    return shape(cell) in (Shape.SCORE, Shape.DATE, Shape.ERROR) or bool(marked)


def is_grid_cell(cell: str) -> bool:
    return is_result(cell) or bool(DIAGONAL.fullmatch(cell))


@lru_cache(8192)
def wording(cell: str) -> str:
    """Equal for `Home Team`, `HomeTeam` and `home_team`."""
    return "".join(filter(str.isalnum, cell.casefold()))


def whole_number(cell: str) -> int | None:
    """`6`, the `6.0` that a spreadsheet makes of it, or `(2)` for -2. None for anything else."""
    if minus := ACCOUNTANTS_MINUS.fullmatch(cell):
        cell = f"-{minus[1] or minus[2]}"
    if not is_number(cell):
        return None
    number = Decimal(plain(cell).replace(",", "."))
    return int(number) if number == int(number) else None


def read_name(cell: str, kind: str) -> str:
    if "\ufffd" in cell or "**" in cell:  # undecodable bytes, or a chat's bold marks
        raise Refusal(f"The {kind} {quoted(cell)} has stray characters. Type it again.")
    return checked_name(cell, kind)


@lru_cache(4096)
def read_team(cell: str, role: str = "team") -> str:
    if not wording(cell):
        raise Refusal(f"The {role} is missing. Fill it in, or delete the row.")
    if shape(cell) in (Shape.SCORE, Shape.DATE, Shape.TIME) or is_versus(cell):
        raise Refusal(f"{quoted(cell)} is where the {role} should be. Line the row up again.")
    return read_name(cell, "team")


# Dates

_MONTHS = "january february march april may june july august september october november december"
MONTHS = {name[:cut]: at for at, name in enumerate(_MONTHS.split(), 1) for cut in range(3, 10)}
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|nes|rs?|ur)?(?:day)?\b", re.IGNORECASE)
YEARS = range(1850, 2200)
FIRST_MONTH_OF_WINTER = 7
NEXT_ROW = dt.timedelta(days=45)  # the furthest that a date can be said to follow on from another
SERIAL_ZERO = dt.date(1899, 12, 30)
SERIAL = re.compile(r"([2-7]\d{4})(?:[.,]\d+)?")  # a spreadsheet's own count of days
LONGEST_DATE = 60
TIME_AFTER = re.compile(r"(?:t|\s)(?:at )?(?:\d\d?:\d\d.*|\d\d?(?:\.\d\d)? ?[ap]m)$")
FILLER = re.compile(rf"{WEEKDAY.pattern}|\b(?:of|the|w/c|week commencing)\b|(?<=\d)(?:st|nd|rd|th)")
_YEAR = r"(?: (?P<year>\d{4}|\d\d))?"
# These meet the text once it is cut down to words and numbers with single spaces between.
EITHER_ORDER = re.compile(rf"(?P<day>\d\d?) (?P<month>\d\d?){_YEAR}")
DATE_FORMS = (
    EITHER_ORDER,
    re.compile(r"(?P<year>\d{4}) (?P<month>\d\d?|[a-z]+) (?P<day>\d\d?)"),
    re.compile(r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)"),
    re.compile(rf"(?P<day>\d\d?) (?P<month>[a-z]+){_YEAR}"),
    re.compile(rf"(?P<month>[a-z]+) (?P<day>\d\d?){_YEAR}"),
)
TWO_YEARS = re.compile(r"\b((?:19|20)\d\d) ?[-–/] ?(?:\d\d){1,2}\b")
ONE_YEAR = re.compile(r"\b20\d\d\b")


@lru_cache(4096)
def _date_form(text: str) -> re.Match[str] | None:
    if len(text) > LONGEST_DATE:
        return None
    bare = FILLER.sub(" ", TIME_AFTER.sub("", text.casefold()))
    words = " ".join(re.findall(r"\d+|[^\W\d]+", bare))
    form = next(filter(None, (form.fullmatch(words) for form in DATE_FORMS)), None)
    return form if form and (form["month"].isdecimal() or form["month"] in MONTHS) else None


def weekday_in(text: str) -> int | None:
    return WEEKDAYS.index(found[1].lower()) if (found := WEEKDAY.search(text)) else None


@dataclass(frozen=True)
class DateReader:
    """Reads every date of one file the same way."""

    month_first: bool = False
    first_year: int | None = None  # of the season, for dates that give no year
    first_month: int = FIRST_MONTH_OF_WINTER

    @classmethod
    def for_file(cls, dates: Iterable[str], season: str = "") -> Self:
        """Day first, unless some date can only be month first and none can only be day first."""
        either = [form for form in map(_date_form, set(dates)) if form and form.re is EITHER_ORDER]
        day_first = any(int(form["day"]) > 12 for form in either)
        month_first = not day_first and any(12 < int(form["month"]) <= 31 for form in either)
        if years := TWO_YEARS.search(season):
            return cls(month_first, int(years[1]))
        if "summer" in season.casefold() and (year := ONE_YEAR.search(season)):
            return cls(month_first, int(year[0]), first_month=1)
        return cls(month_first)

    def read(self, text: str, above: dt.date | None = None) -> dt.date:
        """`above` is the date before it in the sheet."""
        if serial := SERIAL.fullmatch(text):
            return SERIAL_ZERO + dt.timedelta(days=int(serial[1]))
        if (form := _date_form(text)) is None:
            raise _bad_date(text, "is not a date")
        day, month = int(form["day"]), MONTHS.get(form["month"]) or int(form["month"])
        if self.month_first and form.re is EITHER_ORDER:
            day, month = month, day
        if not (years := self._years(month, form["year"])) or years[0] not in YEARS:
            raise _bad_date(text, f"is in the year {years[0]}" if years else "has no year")
        try:
            dates = [dt.date(year, month, day) for year in years]
        except ValueError:
            raise _bad_date(text, f"is day {day} of month {month}: there is no such date") from None
        by_weekday = (date for date in dates if dates[1:] and date.weekday() == weekday_in(text))
        by_order = (date for date in dates if above and abs(date - above) <= NEXT_ROW)
        return next(chain(by_weekday, by_order, dates))

    def is_in_season(self, date: dt.date) -> bool:
        return self.first_year is None or date.year in self._years(date.month)

    def _years(self, month: int, written: str | None = None) -> list[int]:
        """The likeliest first. A winter season may start early or run on, so summer has two."""
        if written:  # two digits are read as POSIX has it
            return [int(written) + (0 if written[2:] else 2000 if written < "69" else 1900)]
        if self.first_year is None:
            return []
        later = month < self.first_month
        either = self.first_month == FIRST_MONTH_OF_WINTER and 6 <= month <= 8
        return [self.first_year + later, *[self.first_year + (not later)] * either]


def _bad_date(text: str, fault: str) -> Refusal:
    return Refusal(f"{quoted(text)} {fault}. Write it like 06/10/2026, with the day first.")
