"""The options that shared code acts on. One that a single game uses lives with that game."""

from scoring.option import choice, number, switch

SET = number("set", "Highest double in the set", 3, 18)
DEAL = number("deal", "Tiles dealt to each player", 1, 95)
PARTNERS = switch("partners", "Four players, with partners sitting opposite")
LEAD = choice(
    "lead",
    "The first hand is led by",
    {
        "any": "Whoever wins the lot, with any tile",
        "highest-double": "The highest double; deal again if there is none",
        "highest-tile": "The highest double, or else the heaviest tile",
    },
)
NEXT_LEAD = choice(
    "next-lead",
    "Later hands are led by",
    {
        "winner": "The winner of the last hand, with any tile",
        "rotate": "Each player in turn, with any tile",
        "same": "The same rule as the first hand",
    },
)
RESERVE = number("reserve", "Tiles that must stay in the boneyard", 0, 188)
SPINNER = choice(
    "spinner",
    "Doubles that take four tiles",
    {"none": "None", "first": "The first double played", "every": "Every double"},
    absent="none",
)
TARGET = number("target", "Points that win a leg", 1, 2000)
FINISH = choice(
    "finish",
    "To win a leg",
    {"reach": "Reach or pass the target", "exact": "Land exactly on the target"},
    absent="reach",
)
SCORE = choice(
    "score",
    "The winner of a hand scores",
    {
        "opponents": "The pips that the other sides hold",
        "excess": "The other sides' pips, less their own if the hand was blocked",
        "all": "All the pips left, their own too",
        "hands": "One chalk",
    },
)
LIGHTEST = choice(
    "lightest",
    "With partners, a blocked hand goes to",
    {"side": "The side with the fewest pips", "player": "The side of the lightest player"},
)
TIE = choice(
    "tie",
    "When a blocked hand is level",
    {
        "draw": "Nobody scores, and play goes on",
        "drawn-leg": "The leg is drawn",
        "lightest-tile": "The side with the lightest single tile wins",
    },
)
CHIP_POINT = switch("chip-point", "Chipping out scores one more")
OUT = choice(
    "out",
    "With partners, a hand ends when",
    {"player": "One player is out", "side": "Both partners are out"},
    absent="player",
)
PEG_BACK = number("peg-back", "Points pegged back for a false knock", 0, 121)
