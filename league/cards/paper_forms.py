"""Reads what is typed from a paper card: names, results, totals and feats."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from itertools import groupby, permutations
from typing import Any

from django import forms

from league.cards import lineups
from league.cards.forms import SIDES, MatchScoreForm, PhotoForm
from league.cards.models import Absent, CardGame, Side
from league.cards.night_played import likely_night, set_night
from league.cards.paper_cards import (
    Draft,
    InDoubt,
    Named,
    Paper,
    PaperGame,
    Seat,
    Stored,
    choices,
    layout_of,
    players_in,
    result_of,
)
from league.cards.typed_scores import written
from league.cards.week import ScoreField, asks_for_legs
from league.common.errors import Refusal, sentence
from league.common.forms import OperationForm
from league.common.names import NAME_LENGTH, checked_name, name_key, name_words, tidy
from league.fixtures.forms import DayField
from league.fixtures.models import Match
from league.play.pads.results import result_keys
from league.seasons.formats import Section
from scoring import EntryError, Feat, GameResult, Start, Terms, game_result_from_legs
from scoring.dartboard import MAXIMUM
from scoring.match import StatedScore
from scoring.tally.reconcile import check_feat, unplayed_result
from scoring.words import dashed

NEW = "+"  # before a name, it signs a new player
BOX = {"autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}
FEAT_BOXES = {"visit": "180s and big visits", "finish": "High finishes"}
LONGEST_FEATS = 2000
MOST_WORDS = 6  # in a typed name that is not exact

_LEGS = re.compile(r"([0-9]{1,2}) ?[-–.,/: ] ?([0-9]{1,2})|([0-9])([0-9])")
_BETWEEN_FEATS = re.compile(r"[,;](?![^()]*\))")  # a namesake's label may hold a comma
_FEAT = re.compile(
    r"(?P<name>.*?) ?(?P<score>(?<![0-9])[0-9]{1,3})?(?: ?(?<![a-z])[x×] ?(?P<times>[1-9]))?"
    r"(?: ?(?:in )?\bgame ?(?P<game>[0-9]{1,3}))?",
    re.IGNORECASE,
)


# Names. `static/paper-card.js` completes them in the same way as they are typed.


def find_names(typed: str, labels: Sequence[str]) -> list[str]:
    """The labels that could be meant: by the whole name, the starts of its words, or initials."""
    words = name_words(typed)

    def has_starts(label: str) -> bool:
        near = [word for word in name_words(label) if word.startswith(words)][:MOST_WORDS]
        orders = permutations(near, len(words))
        return any(all(map(str.startswith, order, words)) for order in orders)

    ways = (
        lambda label: name_key(label) == name_key(typed),
        lambda label: words and name_words(label) == words,
        lambda label: words and has_starts(label),
        lambda label: words == ("".join(word[0] for word in name_words(label)),),
    )
    return next(filter(None, (list(filter(way, labels)) for way in ways)), [])


def _one_name(typed: str, labels: Sequence[str], if_none: str) -> str:
    found = find_names(typed, labels)
    if len(found) > 1:
        raise Refusal(f"Which “{typed}”: {' or '.join(found)}?")
    if not found:
        raise Refusal(if_none)
    return found[0]


# Results.


def result_text(result: GameResult | None) -> str:
    """A result as its box shows it."""
    if result is None:
        return ""
    if result.unplayed:
        return "Void" if result.winner is None else f"Conceded to {SIDES[result.winner]}"
    if result.legs:
        return dashed(result.legs)
    return "Drawn" if result.winner is None else SIDES[result.winner].title()


def short_results(terms: Terms) -> dict[str, GameResult]:
    """Every result that the game can have, by the keys that type it."""
    found = {"v": unplayed_result(terms, None)}
    found |= {f"c{SIDES[side][0]}": unplayed_result(terms, side) for side in range(len(SIDES))}
    for result in (key.result for key in result_keys(terms)):
        if result.legs:
            joins = ["-", ".", *([""] if max(result.legs) < 10 else [])]
            found |= {join.join(map(str, result.legs)): result for join in joins}
        else:
            found[result_text(result)[0].lower()] = result
    if terms.legs == 1:
        found |= {"10": found["h"], "1-0": found["h"], "01": found["a"], "0-1": found["a"]}
    return found


def read_result(typed: str, terms: Terms) -> GameResult | None:
    if not (typed := tidy(typed).lower()):
        return None
    for keys, result in short_results(terms).items():
        if typed in (keys, result_text(result).lower()):
            return result
    if legs := _LEGS.fullmatch(typed):
        result = game_result_from_legs(terms, [int(each) for each in legs.groups() if each])
        return result if terms.legs > 1 else GameResult(result.winner)
    or_legs = ", or the legs" if terms.legs > 1 else ""
    raise Refusal(f"Type H or A for the winner{or_legs}. CH or CA concedes it, and V voids it.")


def _level_terms(line: CardGame) -> Terms:
    """A handicap depends on the players typed, so the draft checks a result against that."""
    return replace(line.game.terms, start=Start())


@dataclass(frozen=True)
class Row:
    """One game on the page."""

    line: CardGame
    home: list[forms.BoundField]
    result: forms.BoundField
    away: list[forms.BoundField]

    @property
    def boxes(self) -> list[forms.BoundField]:
        return [*self.home, self.result, *self.away]


class PaperCardForm(OperationForm):
    """A whole card. Once it is cleaned it has a `draft` of all that could be read."""

    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    layout = forms.CharField(required=False, widget=forms.HiddenInput)
    night = DayField(label="Played on", required=False)
    accepted = forms.CharField(required=False, widget=forms.HiddenInput)

    in_doubt: InDoubt | None = None

    def __init__(
        self, stored: Stored, seen: str, data: Mapping[str, Any] | None, *, is_final: bool = True
    ) -> None:
        """One that is not `is_final` is still being typed, so it may have gaps."""
        match = self.match = stored.match
        night = match.date if stored.card.sent_at else likely_night(match)
        initial = {"seen": seen, "layout": layout_of(match, stored.lines), "night": night}
        super().__init__(data, initial=initial)
        self.stored, self.is_final, self.format = stored, is_final, match.rulebook.format
        squads = [choices(stored, side) for side in Side]
        self.labels = lineups.labels_for(match, [player for each in squads for player in each])
        self.squads: list[dict[str, Named]] = [
            {self.labels[player.pk]: player for player in squad} for squad in squads
        ]
        for line in stored.lines:
            self._add_game(line)
        for section in self.format.sections:
            self._add_total(section)
        for side in Side:
            self._add_feats(side)

    # The boxes.

    def _add_box(self, name: str, label: str, initial: str, longest: int, **attrs: Any) -> None:
        self.fields[name] = forms.CharField(
            label=label,
            initial=initial,
            required=False,
            max_length=longest,
            widget=forms.TextInput(attrs=BOX | {"aria-label": label} | attrs),
        )

    def _seats(self, line: CardGame) -> dict[str, Seat]:
        """By the name of each one's box. A singles or pairs entrant has nobody to choose."""
        return {
            f"{SIDES[side]}-{line.number}-{seat}": (side, seat)
            for side in range(len(SIDES))
            for seat in range(line.seats)
            if self.match.sides[side].team_id
        }

    def _add_game(self, line: CardGame) -> None:
        players = players_in(line)
        for name, (side, seat) in self._seats(line).items():
            which = f" {seat + 1}" if line.seats > 1 else ""
            shown = self.labels[players[side, seat].pk] if (side, seat) in players else ""
            attrs = {"list": f"squad-{side}", "data-side": side, "placeholder": SIDES[side].title()}
            self._add_box(
                name, f"{line}, {SIDES[side]} player{which}", shown, 3 * NAME_LENGTH, **attrs
            )
        shown = result_text(result_of(line.game))
        hint = "Legs" if line.game.best_of > 1 else "H or A"
        attrs = {"data-results": line.number, "placeholder": hint, "autocapitalize": "none"}
        self._add_box(f"result-{line.number}", f"{line}, result", shown, 20, **attrs)

    def _add_total(self, section: Section) -> None:
        key, lines = section.key, self.stored.lines
        score = self.stored.stated.get(key)
        if len(lines) == 1 and lines[0].section == key and not score:
            return  # the one game's result is the total
        shown = written(self.format.shown_score(score.games, score.legs) if score else None)
        out_of = sum(line.worth for line in lines if line.section == key)
        self.fields[f"total-{key}"] = ScoreField(f"{section.name} total", shown, out_of or None)
        if asks_for_legs(self.match.rulebook, key):
            shown = written(score.legs if score else None)
            self.fields[f"legs-{key}"] = ScoreField(f"{section.name} legs", shown)

    def _feat_games(self, kind: str) -> list[CardGame]:
        return [
            line for line in self.stored.lines if kind in line.game.terms.rules.definition.feats
        ]

    def _add_feats(self, side: int) -> None:
        for kind, label in FEAT_BOXES.items():
            if not (lines := self._feat_games(kind)):
                continue
            said = []
            for line in lines:
                names = {seat: self.labels[each.pk] for seat, each in players_in(line).items()}
                for feat in self.stored.feats(line):
                    if (feat.side, feat.kind) == (side, kind):
                        name = "" if feat.player is None else names[side, feat.player]
                        name = _BETWEEN_FEATS.sub(" ", name)
                        said.append(tidy(f"{name} {feat.score} game {line.number}"))
            name, team = f"{kind}-{SIDES[side]}", self.match.sides[side]
            self._add_box(name, f"{label}, {team}", ", ".join(said), LONGEST_FEATS)
            self.fields[name].label = label

    # For the page.

    def runs(self) -> list[tuple[str, list[Row]]]:
        """The runs of like games in the card's order, each with its section's name."""
        names = {section.key: section.name for section in self.format.sections}
        runs = groupby(self.stored.lines, lambda each: (each.section, each.fingerprint, each.worth))
        return [(names.get(key[0], key[0]), list(map(self._row, lines))) for key, lines in runs]

    def _row(self, line: CardGame) -> Row:
        home, away = (self.fields_named(f"{side}-{line.number}-") for side in SIDES)
        return Row(line, home, self[f"result-{line.number}"], away)

    def has_legs(self) -> bool:
        return any(line.game.best_of > 1 for line in self.stored.lines)

    def has_draws(self) -> bool:
        return any("d" in short_results(_level_terms(line)) for line in self.stored.lines)

    def total_boxes(self) -> list[forms.BoundField]:
        return [box for box in self if isinstance(box.field, ScoreField)]

    def feat_boxes(self) -> list[tuple[object, list[forms.BoundField]]]:
        """By side. There are none for a card with no darts."""
        boxes = ([f"{kind}-{side}" for kind in FEAT_BOXES] for side in SIDES)
        found = [[self[name] for name in names if name in self.fields] for names in boxes]
        return list(zip(self.match.sides, found, strict=True)) if any(found) else []

    def completions(self) -> dict[str, Any]:
        """All that the script knows: each side's names, and what each result box can be given."""
        results = {
            line.number: {
                keys: result_text(result)
                for keys, result in short_results(_level_terms(line)).items()
            }
            for line in self.stored.lines
        }
        return {"squads": self.squad_names(), "results": results}

    def squad_names(self) -> list[list[str]]:
        return [
            [name for name, who in each.items() if not isinstance(who, str)] for each in self.squads
        ]

    def place_cursor(self) -> None:
        """On the first fault, or else the first empty box."""
        rows = (row for _, run in self.runs() for row in run)
        boxes = [*(box for row in rows for box in row.boxes), *self.total_boxes()]
        faulty = [box for box in (*boxes, *self.visible_fields()) if box.errors]
        for box in [*faulty, *(box for box in boxes if not box.value()), *boxes][:1]:
            box.field.widget.attrs["autofocus"] = not self.in_doubt

    # Reading it.

    @contextmanager
    def _reading(self, name: str) -> Iterator[Any]:
        """Gives what is in a box, and puts any refusal beside it."""
        try:
            yield self.cleaned_data.get(name) or ""
        except (Refusal, EntryError) as error:
            self.add_error(name, str(error) if isinstance(error, Refusal) else sentence(error))

    def clean(self) -> None:
        lines = self.stored.lines
        strangers = self._read_new_players()
        games = {
            line.number: PaperGame(self._read_players(line), self._read_result(line))
            for line in lines
        }
        feats = self._read_feats(games)
        data = self.cleaned_data
        with self._reading("night") as night:
            if night:
                set_night(copy(self.stored.card), night)
            elif self.initial["night"] and "night" in data:
                raise Refusal("Give the night on which it was played.")
        paper = Paper(
            {number: replace(game, feats=feats[number]) for number, game in games.items()},
            self._read_totals(),
            data.get("night"),
            seen=data.get("seen", ""),
            layout=data.get("layout", ""),
            accepted=data.get("accepted", ""),
            strangers=strangers,
        )
        self.draft = Draft(self.stored, paper)
        for number, fault in self.draft.game_faults.items():
            self.add_error(f"result-{number}", fault)
        is_read = not self.errors
        for key, fault in self.draft.total_faults.items():
            self.add_error(f"total-{key}", fault)
        if self.is_final and is_read:
            self._require_whole()

    def _require_whole(self) -> None:
        for total in (total for total in self.draft.totals if total.gap):
            key, has_score = total.section.key, total.score.finished
            if not total.games:
                self.add_error(f"total-{key}", "Type this score.")
            elif total.stated and f"legs-{key}" in self.fields:
                self.add_error(f"legs-{key}", "Legs earn points in this league, so type them too.")
            else:
                for line in total.games:
                    box = f"result-{line.number}"
                    if not line.game.finished:
                        self.add_error(box, "Type who won, or V if it was not played.")
                    elif has_score and line.game.legs_won is None:
                        self.add_error(box, "Legs earn points in this league, so type them.")

    def _read_new_players(self) -> list[str]:
        """Add them to the squads first, so that any other box can name them in a few letters.

        A full name that is nobody's is a new player's too, even with no +. Returns those names.
        """
        boxes = [
            (box, at[0]) for line in self.stored.lines for box, at in self._seats(line).items()
        ]
        for box, side in boxes:
            with self._reading(box) as typed:
                if typed.startswith(NEW) and typed not in self.squads[side]:
                    self._add_player(side, typed[1:])
        strangers = []
        for box, side in boxes:
            with self._reading(box) as typed:
                is_full_name = len(name_words(typed)) > 1 and not typed.startswith(NEW)
                if is_full_name and not find_names(typed, list(self.squads[side])):
                    strangers.append(self._add_player(side, typed))
        return strangers

    def _add_player(self, side: int, typed: str) -> str:
        name, squad = checked_name(typed, "new player"), self.squads[side]
        same = [who for who in squad.values() if name_key(str(who)) == name_key(name)]
        if not same:
            squad[NEW + name] = name
        elif not isinstance(same[0], str):
            raise Refusal(
                f"{self.match.sides[side]} already has a player called {name}. "
                f"Take off the {NEW}, or add an initial."
            )
        return name

    def _read_players(self, line: CardGame) -> dict[Seat, Named]:
        players: dict[Seat, Named] = {
            seat: player
            for seat, player in players_in(line).items()
            if not self.match.sides[seat[0]].team_id
        }
        for box, (side, seat) in self._seats(line).items():
            with self._reading(box) as typed:
                if not typed:
                    continue
                nobody = (
                    f"{self.match.sides[side]} has no “{typed}”. "
                    f"For a new player, type their full name, or {NEW}{typed.lstrip(NEW)}."
                )
                who = self.squads[side][_one_name(typed, list(self.squads[side]), nobody)]
                if who in players.values():
                    raise Refusal(f"{who} is already in this game.")
                players[side, seat] = who
        return players

    def _read_result(self, line: CardGame) -> GameResult | None:
        now = result_of(line.game)
        with self._reading(f"result-{line.number}") as typed:
            return now if typed == result_text(now) else read_result(typed, _level_terms(line))
        return None

    def _read_totals(self) -> dict[str, StatedScore]:
        scores = {}
        for key in (section.key for section in self.format.sections):
            legs, was = self.cleaned_data.get(f"legs-{key}"), self.stored.stated.get(key)
            with self._reading(f"total-{key}") as typed:
                if isinstance(typed, Absent) or isinstance(legs, Absent):
                    raise Refusal("Type a score here. A walkover is given from the card.")
                if not typed:
                    if legs and f"total-{key}" not in self.errors:
                        raise Refusal("Type this total too.")
                    continue
                is_as_it_was = was and typed == self.format.shown_score(was.games, was.legs)
                if was and is_as_it_was and f"legs-{key}" not in self.fields:
                    scores[key] = was  # with any legs that this page does not ask for
                else:
                    scores[key] = self.format.typed_score(typed, legs)
        return scores

    def _read_feats(self, games: Mapping[int, PaperGame]) -> defaultdict[int, list[Feat]]:
        """By game."""
        feats: defaultdict[int, list[Feat]] = defaultdict(list)
        for side in range(len(SIDES)):
            for kind in FEAT_BOXES:
                with self._reading(f"{kind}-{SIDES[side]}") as typed:
                    for words in filter(None, map(tidy, _BETWEEN_FEATS.split(typed))):
                        number, found = self._read_feat(words, side, kind, games)
                        feats[number] += found
        return feats

    def _read_feat(
        self, words: str, side: int, kind: Any, games: Mapping[int, PaperGame]
    ) -> tuple[int, list[Feat]]:
        """Such as "ann 140 x2 game 5". With no game, it is the first that the player played."""
        said = _FEAT.fullmatch(words)
        if said is None or not (said["score"] or (kind == "visit" and said["name"])):
            raise Refusal(f"“{words}” needs its score after the name, such as “ann 121”.")
        lines = self._feat_games(kind)
        if said["game"]:
            lines = [line for line in lines if line.number == int(said["game"])]
        else:
            results = {number: game.result for number, game in games.items()}
            lines = [line for line in lines if not getattr(results[line.number], "unplayed", False)]
        if not lines:
            raise Refusal(f"“{words}”: no such game of darts was played.")
        places = [
            (who, line, seat)
            for line in lines
            for (of, seat), who in games[line.number].players.items()
            if of == side
        ]
        seat: int | None
        if said["name"]:
            named = [who for who, *_ in places]
            labels = [label for label, who in self.squads[side].items() if who in named]
            where = f"game {said['game']}" if said["game"] else "a game of darts"
            nobody = f"No “{said['name']}” is named in {where} for {self.match.sides[side]}."
            thrower = self.squads[side][_one_name(said["name"], labels, nobody)]
            _, line, seat = places[named.index(thrower)]
        elif len(lines) == 1:
            line = lines[0]
            seat = 0 if line.seats == 1 and places else None
        else:
            raise Refusal(f"Say who threw the {words}, or in which game: “{words} game 3”.")
        feat = Feat(side, kind, int(said["score"] or MAXIMUM), seat)
        check_feat(line.game.terms, feat)
        return line.number, [feat] * int(said["times"] or 1)

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, InDoubt):
            self.in_doubt = refusal
        else:
            super().refuse(refusal)


class PhotoAndScoreForm(MatchScoreForm):
    """A captain's whole card: its photo, its score, and the night."""

    def __init__(
        self,
        match: Match,
        said: Mapping[str, StatedScore],
        data: Mapping[str, Any] | None,
        files: Any,
        *,
        has_photo: bool,
    ) -> None:
        super().__init__(match, said, data)
        self.files = files
        self.fields["photo"] = PhotoForm().fields["photo"]
        self.fields["photo"].required = not has_photo
        self.fields["night"] = DayField(
            label="Played on", required=False, initial=likely_night(match)
        )

    def clean(self) -> None:
        for key in self.section_keys:
            for box in (f"{key}_{side}" for side in SIDES):
                if box not in self.errors and self.cleaned_data.get(box) is None:
                    self.add_error(box, "Type this score.")
        super().clean()
