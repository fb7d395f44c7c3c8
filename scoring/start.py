"""How a game starts where a league fixes it: which side goes first, and any handicap."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from scoring.errors import OptionError
from scoring.rules import Rules
from scoring.words import counted, listed, quoted

# Who goes first after the first leg, with the words for a form.
LATER_LEGS = {
    "alternate": "The sides take turns to go first",
    "same": "The same side goes first in every leg",
}


@dataclass(frozen=True)
class Start:
    """`Start()` lets any side go first, with no handicap.

    `points` is what each side has when every leg begins: points, pegs or chalks. `legs` is the legs
    that each side is given, which count towards the best-of.
    """

    first_side: int | None = None
    later_legs: str = "alternate"
    points: tuple[int, ...] = ()
    legs: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        # A handicap of nothing is always (), so that equal starts compare equal.
        for name in ("points", "legs"):
            given = tuple(getattr(self, name))
            object.__setattr__(self, name, given if any(given) else ())
        if self.later_legs not in LATER_LEGS:
            allowed, given_as = listed(LATER_LEGS, "or"), quoted(str(self.later_legs))
            raise OptionError(f"Later legs must be {allowed}, not {given_as}", "later_legs")

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        return cls(**data)

    def to_data(self) -> dict[str, Any]:
        """Returns the fields that differ from `Start()`, ready for JSON."""
        usual = vars(Start())
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in vars(self).items()
            if value != usual[name]
        }

    @property
    def handicap_code(self) -> str:
        """The points and legs as one word for a form, such as "0,50/0,1". Empty with neither."""
        parts = (",".join(map(str, each)) for each in (self.points, self.legs))
        return "/".join(parts) if self.points or self.legs else ""

    def with_handicap_code(self, code: str) -> Self:
        """Returns this start with the handicap of a `handicap_code`. Raises ValueError if bad."""
        points, legs = (
            tuple(map(int, each.split(","))) if each else () for each in (code or "/").split("/")
        )
        return replace(self, points=points, legs=legs)

    def scores(self, sides: int) -> tuple[int, ...]:
        """Returns each side's score when a leg begins."""
        return self.points or (0,) * sides

    def of_leg(self, leg: int, sides: int) -> "Start":
        """Returns one leg's own start: the side that goes first in it, and the points."""
        if self.first_side is None:
            return Start(points=self.points)
        turns = leg - 1 if self.later_legs == "alternate" else 0
        return Start((self.first_side + turns) % sides, points=self.points)

    def moved_round(self, places: int, sides: int) -> Self:
        """Returns this start for the same sides, each numbered that many places further on."""
        cut = -places % sides
        return replace(
            self,
            first_side=None if self.first_side is None else (self.first_side + places) % sides,
            points=self.points[cut:] + self.points[:cut],
            legs=self.legs[cut:] + self.legs[:cut],
        )

    def check(self, rules: Rules, sides: int) -> None:
        """Raises OptionError unless a leg with these rules and sides can start in this way."""
        if self.first_side is not None:
            if rules.definition.opener_is_dealt:
                raise OptionError(f"In {rules.title} the deal decides who starts", "first_side")
            if type(self.first_side) is not int or not 0 <= self.first_side < sides:
                raise OptionError(f"That side is not one of the {sides} in this game", "first_side")
        for key, given in ("points", self.points), ("legs", self.legs):
            if given and (len(given) != sides or any(type(n) is not int or n < 0 for n in given)):
                raise OptionError(f"Give a start of 0 or more for each of the {sides} sides", key)
        if self.points and not rules.largest_start:
            raise OptionError(f"{rules.summary} cannot have a start in points", "points")
        if self.points and max(self.points) > rules.largest_start:
            most = counted(rules.largest_start, rules.point_name)
            raise OptionError(f"A start can be {most} at the most in {rules.summary}", "points")


LEVEL = Start()
