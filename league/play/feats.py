"""Which of a game's visits and finishes are worth listing, and what to call them."""

from collections.abc import Iterable
from dataclasses import replace

from scoring import Feat
from scoring.dartboard import MAXIMUM, TON


def big_scores(feats: Iterable[Feat], high_visit: int = TON, high_finish: int = TON) -> list[Feat]:
    """Those that reach these marks, each once: a big finish is not listed as a visit as well."""
    marks = {"visit": high_visit, "finish": high_finish}
    big = [feat for feat in feats if feat.score >= marks[feat.kind]]
    for finish in [feat for feat in big if feat.kind == "finish"]:
        if (visit := replace(finish, kind="visit")) in big:
            big.remove(visit)
    return big


def feat_name(kind: str, score: int) -> str:
    return str(score) if score == MAXIMUM else f"{score} {kind}"
