"""Reads, writes and shares out amounts of money. Each is a whole number of pence or cents."""

import re
from collections.abc import Sequence
from itertools import groupby

from league.common.errors import Refusal

SYMBOLS = {"GBP": "£", "EUR": "€", "USD": "$", "CAD": "$", "AUD": "$", "NZD": "$"}
LARGEST = 100_000_00

_UNITS = re.compile(
    r"[£€$]? ?(?=[.,]?[0-9])([0-9]{1,3}(?:,[0-9]{3})+|[0-9]*)(?:[.,]([0-9]{1,2}))?", re.ASCII
)
_PENCE = re.compile(r"([0-9]{1,3}) ?[pc]", re.IGNORECASE)


def read_amount(text: str) -> int:
    """Return the pence in "4.50", "£1,200", "4,5" or "50p". Nothing is ever rounded."""
    text = text.strip()
    if found := _PENCE.fullmatch(text):
        return int(found[1])
    if len(text) > 20 or not (found := _UNITS.fullmatch(text)):
        raise Refusal(f"“{text[:20]}” is not an amount. Type one like 10 or 4.50.")
    pence = int(found[1].replace(",", "") or 0) * 100 + int((found[2] or "").ljust(2, "0"))
    return checked_amount(pence, least=0)


def checked_amount(pence: int, least: int = 1) -> int:
    if pence < least:
        raise Refusal("The amount must be more than nothing.")
    if pence > LARGEST:
        raise Refusal(f"An amount can be {LARGEST // 100:,} at most.")
    return pence


def plain_amount(pence: int) -> str:
    """As it would be typed in a box: "4.50"."""
    return f"{pence // 100}.{pence % 100:02}"


def written_amount(pence: int, currency: str) -> str:
    """As it is shown: "£1,200.00" or "−£4.50"."""
    units, rest = divmod(abs(pence), 100)
    return f"{'−' * (pence < 0)}{SYMBOLS[currency]}{units:,}.{rest:02}"


def share_prizes(prizes: Sequence[int], positions: Sequence[int]) -> list[int]:
    """Return what each team wins, given the prize for each place and the teams' positions in order.

    Level teams pool the prizes of the places that they cover. Odd pennies go one each to the first
    of them, so the whole pool is paid.

    >>> share_prizes([100, 60, 41, 10], [1, 2, 2, 4, 5])
    [100, 51, 50, 10, 0]
    """
    shares: list[int] = []
    for _, level in groupby(positions):
        teams = len(list(level))
        each, odd = divmod(sum(prizes[len(shares) : len(shares) + teams]), teams)
        shares += [each + 1] * odd + [each] * (teams - odd)
    return shares
