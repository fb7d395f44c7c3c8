"""House rules: what an `Option` is, then the options that more than one module reads.

An option that only one game reads is defined with that game, in `scoring.games`.
"""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic, Protocol, TypeVar

from scoring.errors import OptionError
from scoring.tiles import HIGHEST_SET, Tile
from scoring.words import counted, listed, quoted

Value = TypeVar("Value", covariant=True)


class HouseRules(Protocol):
    """What an option or a game may ask of the rules in force. `scoring.Rules` provides it."""

    def __getitem__(self, option: "Option[Value]") -> Value: ...
    def worth(self, tile: Tile) -> int: ...
    @property
    def in_force(self) -> Mapping[str, str]: ...
    @property
    def title(self) -> str: ...
    @property
    def target(self) -> int: ...
    @property
    def rounds(self) -> int: ...
    @property
    def tiles(self) -> tuple[Tile, ...]: ...
    @property
    def deals(self) -> Mapping[int, int]: ...
    @property
    def pegs_in_play(self) -> bool: ...


Sentence = Callable[[HouseRules], str]


@dataclass(frozen=True, eq=False)
class Option(Generic[Value]):
    """One house rule. A form offers `choices` (value: words), a number in `span`, or text."""

    key: str
    label: str
    values: Mapping[str, Value]
    absent: Value  # how a game without this option behaves, so shared code need not ask which
    choices: Mapping[str, str]
    sentence: Sentence  # the rule in force, for a rules page; empty if there is nothing to say
    span: range | None = None
    blank: str = ""  # what leaving it out means, where a game has no fixed default
    longest: int = 0  # in characters, if the value is any text

    def value(self, text: str) -> Any:
        """Returns the value that a tidied text stands for."""
        return text if self.longest else self.values[text]

    def tidy(self, text: str) -> str:
        """Returns a typed value as it is stored. Raises OptionError if it is not allowed."""
        if self.longest:
            return self._tidy_text(text)
        word = "-".join(text.casefold().split())
        if word.isascii() and word.isdigit():
            word = word.lstrip("0") or "0"
        if word not in self.values:
            raise OptionError(f"{self.key} must be {self._allowed}, not {quoted(text)}", self.key)
        return word

    def _tidy_text(self, text: str) -> str:
        words = " ".join(unicodedata.normalize("NFC", text).split())
        if not (0 < len(words) <= self.longest and words.isprintable()):
            raise OptionError(f"{self.key} must be from 1 to {self.longest} letters", self.key)
        return words

    @property
    def _allowed(self) -> str:
        if self.span is None:
            return listed(self.choices, "or")
        return f"a whole number from {self.span[0]} to {self.span[-1]}"


def choice(
    key: str, label: str, choices: Mapping[str, tuple[str, str]], absent: str = ""
) -> Option[str]:
    """Makes an option with named values. Each has its words for a form, then for a rules page."""
    return Option(
        key,
        label,
        {text: text for text in choices},
        absent,
        {text: words for text, (words, _) in choices.items()},
        lambda rules: choices[rules.in_force[key]][1],
    )


def switch(key: str, label: str, yes: str, no: str, absent: bool = False) -> Option[bool]:
    """Makes a yes-or-no option. `yes` and `no` are its sentences for a rules page."""
    return Option(
        key,
        label,
        {"yes": True, "no": False},
        absent,
        {"yes": "Yes", "no": "No"},
        lambda rules: yes if rules.in_force[key] == "yes" else no,
    )


def number(
    key: str, label: str, least: int, most: int, sentence: Sentence, blank: str = ""
) -> Option[int]:
    """Makes an option that is any whole number from `least` to `most`."""
    span = range(least, most + 1)
    return Option(key, label, {str(value): value for value in span}, 0, {}, sentence, span, blank)


def number_from(key: str, label: str, numbers: tuple[int, ...], sentence: Sentence) -> Option[int]:
    """Makes an option that is one of a few numbers."""
    values = {str(value): value for value in numbers}
    return Option(key, label, values, 0, {text: text for text in values}, sentence)


def _set_sentence(rules: HouseRules) -> str:
    return f"The set is double-{rules[SET]}, which has {len(rules.tiles)} tiles."


def _deal_sentence(rules: HouseRules) -> str:
    deals = [
        (deal, listed(players, "or"))
        for deal, players in groupby(rules.deals, rules.deals.__getitem__)
    ]
    if len(deals) < 2:
        deal = deals[0][0] if deals else rules[DEAL]
        return f"Each player is dealt {counted(deal, 'tile')}." if deal else ""
    each = "; ".join(f"{deal} with {players} players" for deal, players in deals)
    return f"Tiles dealt to each player: {each}."


def _reserve_sentence(rules: HouseRules) -> str:
    if not rules[RESERVE]:
        return "The boneyard may be drawn to its last tile."
    return f"The boneyard must keep {counted(rules[RESERVE], 'tile')}."


def _target_sentence(rules: HouseRules) -> str:
    chalks_only = rules[SCORE] == "hands" and not rules.pegs_in_play
    return f"A leg is played to {counted(rules[TARGET], 'chalk' if chalks_only else 'point')}."


def _peg_back_sentence(rules: HouseRules) -> str:
    points = rules[PEG_BACK]
    return f"A player who knocks when able to go pegs back {points}." if points else ""


SET: Option[int] = number("set", "Highest double in the set", 3, HIGHEST_SET, _set_sentence)
DEAL: Option[int] = number(
    "deal", "Tiles dealt to each player", 1, 95, _deal_sentence, "The usual for that many players"
)
PARTNERS = switch(
    "partners",
    "Four players, with partners sitting opposite",
    yes="Four play, as two pairs, with partners sitting opposite.",
    no="",
)
LEAD = choice(
    "lead",
    "The first hand is led by",
    {
        "any": (
            "Whoever wins the lot, with any tile",
            "Lots are drawn for the first lead, which may be any tile.",
        ),
        "highest-double": (
            "The highest double; deal again if there is none",
            "The highest double leads the first hand. If nobody has a double, deal again.",
        ),
        "highest-tile": (
            "The highest double, or else the heaviest tile",
            "The highest double leads the first hand, or the heaviest tile if nobody has one.",
        ),
    },
    absent="any",
)
NEXT_LEAD = choice(
    "next-lead",
    "Later hands are led by",
    {
        "winner": (
            "The winner of the last hand, with any tile",
            "The winner of a hand leads any tile in the next. With no winner, the lead stays put.",
        ),
        "rotate": (
            "Each player in turn, with any tile",
            "The lead then moves one seat round each hand, and may be any tile.",
        ),
        "same": ("The same rule as the first hand", "Every hand is led in the same way."),
    },
    absent="same",
)
RESERVE: Option[int] = number(
    "reserve", "Tiles that must stay in the boneyard", 0, 188, _reserve_sentence
)
SPINNER = choice(
    "spinner",
    "Doubles that take four tiles",
    {
        "none": ("None", "There are no spinners, so the line has only two ends."),
        "first": (
            "The first double played",
            "The first double of a hand is a spinner, and takes four tiles.",
        ),
        "every": ("Every double", "Every double is a spinner, and takes four tiles."),
    },
    absent="none",
)
TARGET: Option[int] = number("target", "Points that win a leg", 1, 2000, _target_sentence)
FINISH = choice(
    "finish",
    "To win a leg",
    {
        "reach": ("Reach or pass the target", "Reaching or passing the target wins."),
        "exact": (
            "Land exactly on the target",
            "The finish must be exact: a score that is too big does not count at all.",
        ),
    },
    absent="reach",
)
SCORE = choice(
    "score",
    "The winner of a hand scores",
    {
        "opponents": (
            "The pips that the other sides hold",
            "The winner of a hand scores the pips that the other sides still hold.",
        ),
        "excess": (
            "The other sides’ pips, less their own if the hand was blocked",
            "The winner of a hand scores the other sides’ pips, less their own if it was blocked.",
        ),
        "all": (
            "All the pips left, their own too",
            "The winner of a hand scores all the pips left, their own side’s too.",
        ),
        "hands": ("One chalk", "Winning a hand is worth one chalk, whatever is left."),
    },
)
LIGHTEST = choice(
    "lightest",
    "With partners, a blocked hand goes to",
    {
        "side": (
            "The side with the fewest pips",
            "In pairs, partners add their pips together when a hand is blocked.",
        ),
        "player": (
            "The side of the lightest player",
            "In pairs, the one player with the fewest pips wins a blocked hand for their side.",
        ),
    },
)
TIE = choice(
    "tie",
    "When a blocked hand is level",
    {
        "draw": ("Nobody scores, and play goes on", "Nobody scores for a level blocked hand."),
        "replay": (
            "It is played again, with the same player dropping",
            "A level blocked hand is played again, with the same player dropping.",
        ),
        "drawn-leg": ("The leg is drawn", "A level blocked hand ends the leg as a draw."),
        "lightest-tile": (
            "The side with the lightest single tile wins",
            "A level blocked hand goes to the side with the lightest single tile.",
        ),
    },
)
MISPLAY = choice(
    "misplay",
    "A wrong tile that is not taken back in time",
    {
        "stands": (
            "Stays, and play goes on",
            "A wrong tile that is not taken back in time stays, and counts like any other.",
        ),
        "loses-hand": (
            "Gives the hand to the other side",
            "A wrong tile that is not taken back in time gives the hand to the other side.",
        ),
    },
    absent="stands",
)
OUT_ON_DOWN = switch(
    "out-on-down",
    "The first tile of a hand can win the leg",
    yes="",
    no="Nobody may go out on the down: if the first tile of a hand would win, it does not count.",
    absent=True,
)
CHIP_POINT = switch(
    "chip-point",
    "Chipping out scores one more",
    yes="Chipping out adds one to the last tile’s score.",
    no="There is no point for chipping out.",
)
OUT = choice(
    "out",
    "With partners, a hand ends when",
    {
        "player": ("One player is out", "In pairs, a hand ends as soon as one player is out."),
        "side": ("Both partners are out", "In pairs, a hand goes on until both partners are out."),
    },
    absent="player",
)
PEG_BACK: Option[int] = number(
    "peg-back", "Points pegged back for a false knock", 0, 121, _peg_back_sentence
)
PEG_BACK_SHORT = choice(
    "peg-back-short",
    "A side with too few pegs for a penalty",
    {
        "zero": ("Goes back to 0", ""),
        "opponent": (
            "Keeps them, and the other side pegs the penalty on",
            "A side with fewer pegs than a penalty keeps them. The other side pegs the penalty on "
            "instead, but stops one short of home.",
        ),
    },
    absent="zero",
)
NAME: Option[str] = Option("name", "Name of the game", {}, "", {}, lambda rules: "", longest=30)
DRAWN_LEGS = switch(
    "drawn-legs", "A leg can be drawn", yes="A leg can be drawn.", no="Every leg has a winner."
)
ROUNDS: Option[int] = number(
    "rounds",
    "Rounds in a game",
    1,
    50,
    lambda rules: f"A game lasts {counted(rules.rounds, 'round')}.",
    "One for each double",
)
DOUBLE_BLANK: Option[int] = number(
    "double-blank",
    "What the double blank counts against its holder",
    0,
    100,
    lambda rules: f"The double blank counts {rules[DOUBLE_BLANK]} against whoever is left with it.",
)
