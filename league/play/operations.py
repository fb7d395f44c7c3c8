"""Adds entries to a game's log, scores it, and stores the result."""

from collections.abc import Sequence

from league.access.models import Account
from league.common.errors import Refusal, sentence
from league.play import log, totals
from league.play.models import Entry, Game
from league.play.totals import tally
from scoring import EntryError, GameScore


class Impossible(Refusal):
    """The rules do not allow the entry. `cause` is the referee's own error."""

    def __init__(self, message: str, cause: EntryError) -> None:
        super().__init__(message)
        self.cause = cause


def entries_of(game: Game) -> list[Entry]:
    """Returns a game's whole log, in order."""
    return list(Entry.objects.filter(game=game))


def record_entries(
    game: Game,
    submissions: Sequence[log.Submission],
    author: Account | None,
    players: Sequence[Sequence[str]] = (),
    entries: list[Entry] | None = None,
) -> None:
    """Add to a game's log and rebuild it, or refuse before anything is written.

    The game's owner first opens a transaction, and checks permission.
    `players` are only for the wording of a refusal. Give its `entries`, if just read.
    """
    entries = entries_of(game) if entries is None else entries
    if added := log.extend(Entry, entries, submissions, game=game, author=author):
        score = check_entries(game, entries, players)
        log.insert(Entry, added)
        game.head, game.just_saved = log.head(entries), entries
        totals.store(game, score)
    else:
        game.refresh_from_db()


def check_entries(
    game: Game, entries: Sequence[log.LogEntry], players: Sequence[Sequence[str]] = ()
) -> GameScore:
    """Returns the score that this log would give the game, or raises Impossible."""
    try:
        return tally(game.terms_for(players), log.current_payloads(entries).values()).score
    except EntryError as error:
        raise Impossible(_explain(error, entries), error) from error


def rebuild(game: Game, entries: Sequence[Entry], players: Sequence[Sequence[str]] = ()) -> None:
    """Works out the game's totals, legs and hands again from its log, and saves them."""
    score = check_entries(game, entries, players)
    game.head = log.head(entries)
    totals.store(game, score)


def _explain(error: EntryError, entries: Sequence[log.LogEntry]) -> str:
    """Returns the words of a refusal, saying so if a correction breaks a later entry."""
    latest = entries[-1].payload
    if latest.get("type") == "correct" and error.index is not None:
        culprit = list(log.current_payloads(entries))[error.index]
        if str(culprit) != latest["entry"]:
            return (
                f"That does not fit a later entry. {error}. Change or remove the later one first."
            )
    return sentence(error)
