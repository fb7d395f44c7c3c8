"""Picks players' names out of a pasted message or spreadsheet, a line at a time."""

import re

from league.common.errors import Refusal
from league.common.names import name_key, tidy

# Seven digits or more, so that a number in a list or after a name is not taken for one.
CONTACT = re.compile(
    r"[<(]?(?:\b(?:tel|mob|mobile|phone|e-?mail)\b[.: ]*)?"
    r"(?:[^\s,;<(@]{1,64}@[^\s,;>)]+|\+?\(?\d(?:[ ()-]{0,2}\d|\.\d){6,})[>)]?",
    re.IGNORECASE,
)
BULLET = re.compile(r"^\s*(\d+[.)]?(?=\s)|\d+[.)]|[-*•])")
JOB = r"(?:vice[ -]?)?capt(?:ain)?\.?|skipper|reserve|sub"
ASIDE = re.compile(rf"\((?:{JOB}|v?c)\)|\s[-–]\s*(?:{JOB})\b", re.IGNORECASE)
HEADING = r"(?:(?:player'?s?|first|last|full|our) )?(?:names?|players?|squad|team|surname)"
CONTACT_HEADING = r"(?:tel|telephone|mobile|phone|contact)(?: number| no)?|e-?mail|no|number"
NOT_A_NAME = re.compile(rf"{JOB}|{HEADING}|{CONTACT_HEADING}|[\W\d_]*", re.IGNORECASE)
BETWEEN_NAMES = re.compile(r"[,;](?!\s*[js]n?r\b)|\s(?:and|&|/)\s", re.IGNORECASE)
SURNAME_FIRST = re.compile(r"[^\s,;]+\s*,\s*[^\s,;]+")


def names_on(line: str, team: str) -> list[str]:
    """The names, without bullets, headings, jobs, phone numbers or e-mail addresses.

    A line that could be read in two ways is refused.
    """
    line = ASIDE.sub("", BULLET.sub("", CONTACT.sub(";", line)))  # a number ends a name
    label, colon, rest = line.partition(":")
    if colon and not (_is_name(tidy(label), team) and line.count(";")):
        line = rest  # "Our squad: ...". But in "Ann Ash: 07700 900123" the label is the name
    cells = [cell for cell in map(tidy, line.split("\t")) if _pieces(cell, team)]
    if len(cells) == 2 and not any(" " in cell.strip("; ") for cell in cells):
        cells = [" ".join(cells)]  # a spreadsheet's first name and surname
    names = [name for cell in cells for name in _pieces(cell, team)]
    if len(names) == 2 and SURNAME_FIRST.fullmatch(" ".join(cells).strip(",; ")):
        first, second = names
        raise Refusal(
            f"Is “{first}, {second}” one player or two? Write “{second} {first}”, "
            "or give each a line."
        )
    return names


def _pieces(cell: str, team: str) -> list[str]:
    if not _is_name(cell, team):
        return []
    pieces = (BULLET.sub("", piece).strip(" -–:") for piece in BETWEEN_NAMES.split(cell))
    return [piece for piece in pieces if _is_name(piece, team)]


def _is_name(words: str, team: str) -> bool:
    return not NOT_A_NAME.fullmatch(words.rstrip(".")) and name_key(words) != name_key(team)
