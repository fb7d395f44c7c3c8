"""Erases a player's name at their request: the one change that reaches into closed seasons.

A typed name does not say whose it is. Where another player answers to it too, it is taken to mean
whichever of them belongs there: in that match, or in that team. If that does not settle it, it
stays unless the secretary says that it is theirs.
"""

import re
import uuid
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any, TypeAlias

from django.db import models, transaction
from django.db.models import Q, QuerySet
from django.utils.text import slugify

from league.about.models import Document, Officer
from league.access.actors import HOST, Actor
from league.cards.models import (
    Answer,
    Appearance,
    Aside,
    CardGame,
    Photo,
    Pick,
    Signature,
    line_ups,
)
from league.cards.operations import refresh_cards
from league.clubs import queries
from league.clubs.models import League, Meeting, Player, Pub, Team
from league.clubs.permissions import lock_as_secretary
from league.common.errors import Refusal
from league.common.names import APOSTROPHES, alike, free_slug, may_hold, name_key, tidy
from league.cups.entries import cup_entries, keep_ties_pubs, rename_in_cups
from league.cups.models import Tie
from league.fixtures.models import Match
from league.money.models import Book
from league.nights.models import Arrival
from league.play.log import LogEntry
from league.play.models import Entry
from league.seasons.models import Adjustment, Competition, Registration
from league.sheets.models import Import
from league.tables.models import Trophy, Winner
from scoring import ScoringError, Terms, read_log, write_log

# Where a text was written, or where a player belongs: ("entrant", id) and ("team", id).
Places: TypeAlias = frozenset[tuple[str, int]]

REMOVED = "[name removed]"
_APOSTROPHE = "['‘’´`ʼ′]?"
_NO_SURNAME = "(?! [A-Z][a-z'’]| [A-HJ-Z]\\b)"
# Without a capital these are not names.
EVERYDAY_WORD = re.compile(
    "art|bill|bob|chip|chuck|dawn|don|dot|drew|eve|frank|grant|guy|hope|jack|joy|lee|mark|may|nick|"
    "pat|peg|penny|ray|rich|rob|rose|sue|will|win"
)

# Given a log's player and the side that they are on: whether that may be the person.
Recogniser: TypeAlias = Callable[[str, int], bool]


def their_matches(player: Player) -> QuerySet[Match]:
    """Return the matches of the teams and cup entries that the player has been in."""
    entrants = [pk for kind, pk in _places_of(queries.selves(player)) if kind == "entrant"]
    return Match.objects.filter(Q(home__in=entrants) | Q(away__in=entrants))


def their_teams(player: Player) -> QuerySet[Team]:
    return Team.objects.filter(registrations__player__in=queries.selves(player)).distinct()


def their_photos(player: Player) -> QuerySet[Photo]:
    return Photo.objects.filter(card__match__in=their_matches(player))


def _places_of(players: Collection[Player]) -> Places:
    """Return the teams and entrants that these players belong to."""
    signings = Registration.objects.filter(player__in=players)
    squads = signings.filter(team__entrants__competition__season=models.F("season"))
    seats = Appearance.objects.filter(player__in=players).values_list(
        "side", "card_game__card__match__home", "card_game__card__match__away"
    )
    entrants = [
        *squads.values_list("team__entrants", flat=True),
        *cup_entries(*players).values_list("pk", flat=True),
        *(sides[side] for side, *sides in seats),
    ]
    teams = signings.values_list("team", flat=True)
    return frozenset([*(("entrant", pk) for pk in entrants), *(("team", pk) for pk in teams)])


def _sides(match: Match, side: int | None = None) -> Places:
    both = (match.home_id, match.away_id)
    return frozenset(("entrant", pk) for pk in (both if side is None else [both[side]]))


@dataclass(frozen=True)
class Text:
    """One column of one row, in which somebody may have typed a name."""

    row: models.Model
    column: str
    title: str
    places: Places = frozenset()
    is_a_name: bool = False  # of whoever signed or holds a link, who need not be a player at all
    is_a_link: bool = False

    @property
    def key(self) -> str:
        return f"{self.row._meta.model_name}-{self.row.pk}-{self.column}"

    @property
    def words(self) -> str:
        return str(getattr(self.row, self.column))

    def rewrite(self, words: str) -> None:
        longest = getattr(self.row._meta.get_field(self.column), "max_length", None)
        setattr(self.row, self.column, words[:longest])
        self.row.save(update_fields=[self.column])


def _texts(league: League, about: "Person | None" = None) -> Iterator[Text]:
    """Yield everything typed in a league that may name a person, except move logs.

    Signatures run to thousands, so those that cannot be `about` one person can be left out.
    """
    signatures = Signature.objects.filter(card__match__competition__season__league=league)
    signatures = signatures.exclude(signed_by="", note="")
    if about:
        signatures = signatures.filter(about.may_be_in("signed_by") | about.may_be_in("note"))
    for each in signatures.select_related("card__match"):
        match = each.card.match
        yield Text(each, "signed_by", "A signature", _sides(match, each.side), is_a_name=True)
        yield Text(each, "note", "A note on a card", _sides(match))
    ties = Tie.objects.filter(round__competition__season__league=league).exclude(how="")
    for tie in ties.select_related("match"):
        yield Text(tie, "how", "How a cup tie was decided", _sides(tie.match))
    for asking in Arrival.objects.waiting().filter(night__cup__competition__season__league=league):
        for column in ("name", "partner_name")[: len(asking.names)]:
            yield Text(asking, column, "A name put down for a competition night", is_a_name=True)
    for given in Adjustment.objects.filter(entrant__competition__season__league=league):
        entrant = frozenset([("entrant", given.entrant_id)])
        yield Text(given, "reason", "The reason for a deduction or bonus", entrant)
    for notice in league.notices.all():
        yield Text(notice, "text", "A notice")
    for page in league.pages.all():
        yield Text(page, "title", "The title of a page")
        yield Text(page, "text", "A page")
    for document in Document.objects.filter(page__league=league):
        yield Text(document, "title", "The title of a PDF")
    for officer in league.officers.all():
        yield Text(officer, "name", "A member of the committee", is_a_name=True)
        yield Text(officer, "job", "A job on the committee")
    for meeting in league.meetings.all():
        yield Text(meeting, "title", "A date in the diary")
        yield Text(meeting, "note", "A note in the diary")
    for trophy in Trophy.objects.filter(season__league=league).exclude(name=""):
        yield Text(trophy, "name", "The name of a trophy")
    for winner in Winner.objects.filter(season__league=league):
        yield Text(winner, "title", "The name of a trophy that has been won")
    for captained in league.teams.exclude(contact_name=""):
        title, own = f"The name of the captain of {captained}", frozenset([("team", captained.pk)])
        yield Text(captained, "contact_name", title, own, is_a_name=True)
    for book in Book.objects.filter(league=league):
        yield Text(book, "how_to_pay", "How to pay the treasurer")
    for line in league.lines.filter(automatic=False):
        payer = frozenset([("team", line.team_id)] if line.team_id else [])
        yield Text(line, "title", "A line in the treasurer’s book", payer)
        yield Text(line, "note", "A note in the treasurer’s book", payer)
    for role in league.all_roles().exclude(link_name="").select_related("team"):
        team = frozenset([("team", role.team_id)] if role.team_id else [])
        title = f"The name of a link for {role.team or 'an officer'}"
        yield Text(role, "link_name", title, team, is_a_name=True, is_a_link=True)


@dataclass(frozen=True)
class Spelling:
    """One thing that a person may be called."""

    words: str
    is_whole: bool  # or else only their first name
    sharers: list[Player]  # the others who answer to it

    @cached_property
    def others_places(self) -> Places:
        return _places_of(self.sharers) if self.sharers else frozenset()


class NameFinder:
    """Finds some names however they are typed, but never as part of anything else's name.

    So Dave is not found in Dave Jones, nor George in The George if that is among `others`.
    """

    def __init__(self, names: Iterable[str], others: Iterable[str] = ()) -> None:
        names, others = list(names), list(others)
        self._given = names, others
        self._names = _any_of(map(_alone, names))
        keys = [name_key(name).replace("'", "") for name in names]
        holders = (o for o in others if any(key in name_key(o).replace("'", "") for key in keys))
        self._others = _any_of(f"(?i:{_spelt(other)})" for other in holders)

    def sparing(self, more: Iterable[str]) -> "NameFinder":
        names, others = self._given
        return NameFinder(names, [*others, *more])

    def is_spelt_in(self, text: str) -> bool:
        """Even as part of another name."""
        return bool(self._names.search(text))

    def is_in(self, text: str) -> bool:
        return self.replace(text, "") != text

    def replace(self, text: str, stand_in: str = REMOVED) -> str:
        spared = [other.span() for other in self._others.finditer(text)]

        def unless_spared(found: re.Match[str]) -> str:
            inside = any(start <= found.start() and found.end() <= end for start, end in spared)
            return found[0] if inside else stand_in

        return self._names.sub(unless_spared, text)


class Person:
    """A player under every name that they have had, and how to tell them from anyone else."""

    def __init__(self, player: Player) -> None:
        league, self.selves = player.league, queries.selves(player)
        self.places = _places_of(self.selves)
        self.names = {name for each in self.selves for name in (each.name, *each.former_names)}
        firsts = {first for name in self.names if len(first := name.split()[0].rstrip(".")) > 1}
        self._called = sorted(self.names | firsts)
        similar = league.players.filter(self.may_be_in("name"), erased=False).only("name", "league")
        others = [other for other in similar if other not in self.selves]
        self.spellings = []
        for words in self._called:
            sharers = [other for other in others if _answers_to(other.name, words)]
            self.spellings.append(Spelling(words, words in self.names, sharers))

        own = {name_key(spelling.words) for spelling in self.spellings}
        self._spared = [other.name for other in others if name_key(other.name) not in own]
        for named in (
            League.objects.filter(pk=league.pk),
            league.teams.all(),
            Pub.with_copies.filter(league=league),
            Competition.objects.filter(season__league=league),
        ):
            self._spared += named.filter(self.may_be_in("name")).values_list("name", flat=True)
        self._finder = cache(lambda *spellings: NameFinder(spellings, self._spared))

    def may_be_in(self, column: str) -> Q:
        """Return a quick filter that keeps every row with one of their spellings in this column."""
        return Q(*(may_hold(column, words) for words in self._called), _connector=Q.OR)

    def is_spelt_in(self, text: str) -> bool:
        """Whether it has any of their spellings, whoever is meant."""
        return self._finder(*self._called).is_spelt_in(text)

    def surely_in(
        self, places: Places, *, is_a_name: bool = False, is_a_link: bool = False
    ) -> NameFinder:
        """Return a finder of the spellings that can only mean them, in a text from these places."""
        belongs = bool(self.places & places)

        def is_sure(spelling: Spelling) -> bool:
            if spelling.others_places & places:
                return False
            if not spelling.is_whole:
                return belongs and not is_a_link
            anyones = is_a_name and " " not in spelling.words
            return belongs or not (spelling.sharers or anyones)

        return self._finder(*(each.words for each in self.spellings if is_sure(each)))

    def perhaps_in(self, places: Places) -> NameFinder:
        """Return a finder of the spellings that could mean them."""
        belongs = bool(self.places & places)
        return self._finder(
            *(
                each.words
                for each in self.spellings
                if belongs or (each.is_whole and not each.others_places & places)
            )
        )

    def scrubbed(self, text: Text, is_theirs: bool = False) -> str:
        if is_theirs:
            return self.perhaps_in(text.places).replace(text.words)
        finder = self.surely_in(text.places, is_a_name=text.is_a_name, is_a_link=text.is_a_link)
        return finder.replace(text.words)


def _answers_to(name: str, words: str) -> bool:
    return name_key(words) in (name_key(name), name_key(name.split()[0]))


def doubtful_texts(player: Player) -> list[Text]:
    """Return the texts that may name this player or someone else. The secretary says which."""
    if player.erased:
        return []
    person = Person(player)
    texts = (text for text in _texts(player.league, person) if person.is_spelt_in(text.words))
    return [text for text in texts if person.scrubbed(text, True) != person.scrubbed(text)]


@transaction.atomic
def erase_player(
    player: Player,
    *,
    photos: bool = False,
    contact: bool = False,
    theirs: Collection[str] = (),
    by: Actor,
) -> None:
    """Replace a player's name everywhere, and keep their results.

    `photos` and `contact` also delete their teams' photos of cards and contact details. `theirs`
    has the keys of the doubtful texts that do mean this player.
    """
    lock_as_secretary(by, player.league)
    player.refresh_from_db()
    if player.merged_into:
        raise Refusal(f"{player} has been merged into {player.merged_into}. Erase that entry.")
    _erase(player, photos, contact, theirs)


def _erase(player: Player, photos: bool, contact: bool, theirs: Collection[str]) -> None:
    league = player.league
    league.renew_token()
    selves = league.players.filter(pk__in=[each.pk for each in queries.selves(player)])
    if photos:
        their_photos(player).delete()
        selves.update(photos_erased=True)
    if contact:
        Team.objects.filter(pk__in=their_teams(player)).update(
            contact_name="", contact_phone="", contact_email=""
        )
        selves.update(contact_erased=True)
    if not player.erased:
        person = Person(player)
        _scrub_texts(league, person, theirs)
        _scrub_addresses(league, person)
        _scrub_games(league, person)
        Answer.objects.filter(player__in=selves).delete()
        Pick.objects.filter(player__in=selves).delete()
        # An import keeps its file, and a name cannot be reliably taken out of a workbook.
        Import.objects.filter(season__league=league).delete()

        number = league.players.filter(erased=True, merged_into=None).count() + 1
        keep_ties_pubs(player)
        selves.update(name=f"Former player {number}", former_names=[], erased=True)
        still_in = player.registrations.filter(season__closed_on=None, left_on=None)
        still_in.update(left_on=league.today())
        cup_entries(*selves).update(final_name="")
        rename_in_cups(*selves)
        cards = Match.objects.filter(competition__season__league=league)
        refresh_cards(cards.values_list("pk", flat=True))
    player.refresh_from_db()


def _scrub_texts(league: League, person: Person, theirs: Collection[str]) -> None:
    for text in _texts(league):
        before, after = text.words, person.scrubbed(text, text.key in theirs)
        if after == before:
            continue
        text.rewrite(after)
        if isinstance(text.row, Officer) and text.column == "name":
            league.officers.filter(pk=text.row.pk).update(phone="", email="", erased=True)
        if isinstance(text.row, Team):  # they were its captain, so the details are theirs too
            league.teams.filter(pk=text.row.pk).update(contact_phone="", contact_email="")
        if isinstance(text.row, Meeting):
            league.meetings.filter(pk=text.row.pk).update(revision=models.F("revision") + 1)
        if account := text.is_a_link and getattr(text.row, "account", None):
            Text(account, "name", "").rewrite(account.name.replace(before, after, 1))


def _scrub_addresses(league: League, person: Person) -> None:
    """A page's address is made from its first title, which may have held the name."""
    names = [f"-{slug}-" for slug in map(slugify, person.names) if slug]
    for page in league.pages.defer("text"):
        if any(name in f"-{page.slug}-" for name in names):
            page.slug = free_slug(page.title, league.pages.exclude(pk=page.pk), "page")
            page.save(update_fields=["slug"])


def _scrub_games(league: League, person: Person) -> None:
    """Take the name out of pasted move logs. The moves stay, so nothing is scored again."""
    lines = CardGame.objects.filter(card__match__competition__season__league=league)
    pasted = Q(payload__type="log") | Q(payload__to__type="log")
    logs: dict[int, list[LogEntry]] = {}
    for entry in Entry.objects.filter(pasted, game__in=lines.values("game")):
        logs.setdefault(entry.game_id, []).append(entry)
    for aside in Aside.objects.filter(pasted, line__in=lines).select_related("line"):
        logs.setdefault(aside.line.game_id if aside.line else 0, []).append(aside)
    worded = lines.filter(Q(game__in=list(logs)) | ~Q(game__contradictions=[]))
    for line in worded.select_related("game", "card__match").prefetch_related(line_ups()):
        game, match = line.game, line.card.match
        name = person.surely_in(_sides(match))
        for log in logs.get(game.pk, []):
            scrubbed = scrub_payload(log.payload, game.terms, name, partial(_may_be, person, line))
            if scrubbed != log.payload:
                log.payload = scrubbed
                log.save(update_fields=["payload"])
        if (worded_anew := list(map(name.replace, game.contradictions))) != game.contradictions:
            game.contradictions = worded_anew
            game.save(update_fields=["contradictions"])


def _may_be(person: Person, line: CardGame, logged: str, side: int) -> bool:
    """Whether a name in a log may be this person's.

    A log may use a nickname, so on their side any name counts that is not plainly another's.
    """
    seated = [seat.player for seat in line.seated if seat.side == side]
    others = [player.name for player in seated if player not in person.selves]
    is_seated = len(others) < len(seated)
    if name_key(logged) in map(name_key, others):
        return False
    like_them = any(alike(logged, name) for name in person.names)
    if any(alike(logged, name) for name in others) and not (is_seated and like_them):
        return False
    match = line.card.match
    if is_seated:
        is_their_team = match.sides[side].team and logged == line.game.sides[side]
        return not is_their_team
    return person.surely_in(_sides(match, side)).is_in(logged)


@dataclass(frozen=True)
class Erasure:
    """What is needed to repeat an erasure after a restore. It holds no name."""

    player: uuid.UUID
    photos: bool
    contact: bool
    theirs: frozenset[str]


def erasures() -> list[Erasure]:
    """Every erasure in this database, oldest player first."""
    found = []
    for league in League.objects.filter(players__erased=True).distinct():
        scrubbed = frozenset(text.key for text in _texts(league) if REMOVED in text.words)
        found += [
            Erasure(player.uid, player.photos_erased, player.contact_erased, scrubbed)
            for player in league.players.filter(erased=True).order_by("pk")
        ]
    return found


@transaction.atomic
def erase_again(wanted: Iterable[Erasure]) -> None:
    """Repeat these erasures on a restored database, skipping what is already done."""
    by_uid = {erasure.player: erasure for erasure in wanted}
    players = Player.objects.filter(uid__in=list(by_uid))
    # An entry that was merged into another of these is erased with it.
    for player in players.exclude(merged_into__uid__in=list(by_uid)).order_by("pk"):
        erasure = by_uid[player.uid]
        photos = erasure.photos and not player.photos_erased
        contact = erasure.contact and not player.contact_erased
        if photos or contact or not player.erased:
            lock_as_secretary(HOST, player.league)
            _erase(player, photos, contact, erasure.theirs)


# Taking one person's name out of what people have typed. Plain values only.


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    choices = "|".join(sorted(patterns, key=len, reverse=True)) or "(?!)"
    letter = r"[^\W_]"  # not an underscore, which a page puts round slanted words
    return re.compile(rf"(?<!{letter})(?<!{letter}-)(?:{choices})(?!-?{letter})")


def _alone(name: str) -> str:
    if " " in name:
        return f"(?i:{_spelt(name)})"
    if EVERYDAY_WORD.fullmatch(name.lower()) or len(name) < 3:
        return f"(?:{_spelt(name.title())}|{_spelt(name.upper())}){_NO_SURNAME}"
    return f"(?i:{_spelt(name)}){_NO_SURNAME}"


def _spelt(name: str) -> str:
    words = APOSTROPHES.sub("'", tidy(name)).split()
    return r"\s+".join(_APOSTROPHE.join(map(re.escape, word.split("'"))) for word in words)


def scrub_payload(
    payload: dict[str, Any], terms: Terms, name: NameFinder, may_be_them: Recogniser
) -> dict[str, Any]:
    """Return an entry's payload without the name."""
    if payload.get("to"):
        return payload | {"to": scrub_payload(payload["to"], terms, name, may_be_them)}
    if payload.get("type") == "log":
        return payload | {"text": _scrub_log(payload, terms, name, may_be_them)}
    return payload


def _scrub_log(
    payload: dict[str, Any], terms: Terms, name: NameFinder, may_be_them: Recogniser
) -> str:
    """Return a move log without the name. One that they played in loses its comments too."""
    try:
        leg = read_log(payload["text"], terms.rules, terms.players)
        text = write_log(leg)
    except ScoringError:
        return name.replace(payload["text"], "Former player")
    unnamed = [
        player
        for seat, player in enumerate(leg.players)
        if may_be_them(player, (seat + payload["first_side"]) % len(terms.sides))
    ]
    if not unnamed:
        # Only in a note or a comment, then. The log's own players keep their names.
        scrubbed = name.sparing(leg.players).replace(payload["text"])
        with suppress(ScoringError):  # a nickname such as Block is also one of the log's words
            read_log(scrubbed, terms.rules, terms.players)
            return scrubbed
    stand_ins = (f"Player {letter}" for letter in "ABCDEFGHIJKLMNOP")
    free = (stand_in for stand_in in stand_ins if stand_in.casefold() not in text.casefold())
    new = {player: player for player in leg.players} | dict(zip(unnamed, free, strict=False))
    anyone = "|".join(map(re.escape, sorted(new, key=len, reverse=True)))
    mover = rf"^(?!hand \d+( from|$))({anyone})(?=[ :])"
    mover_or_train = re.compile(rf"{mover}|(?<= on )({anyone})(?=( misplay)?$)")
    game, _, *rest = text.splitlines()
    options, moves = rest[: len(leg.rules.options)], rest[len(leg.rules.options) + len(leg.notes) :]
    moves = [mover_or_train.sub(lambda found: new[found[0]], move) for move in moves]
    return "\n".join([game, f"players: {', '.join(new.values())}", *options, *moves, ""])
