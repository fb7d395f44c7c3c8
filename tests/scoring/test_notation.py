import codecs

import pytest

from scoring import (
    Leg,
    LogError,
    OptionError,
    Rules,
    UnreadableError,
    log_players,
    read_log,
    write_log,
)
from scoring.cli import decode
from tests.scoring.helpers import fault, log, referee

HEADER = "game: block\nplayers: N, S\n"


@pytest.mark.parametrize(
    "moves",
    [
        "n: [6|6]; S  3/6  # lovely; N : 3–0 ON 3; S passes",
        "HAND 1; N\t6:6; ; S 6 - 3 on [6|6]; N\u00a03-0 on 3-6; S go",
        "N:6-6; \u200eS 6−3; N[3|0]; S: Knocks",
    ],
)
def test_case_spacing_and_punctuation_do_not_matter(moves):
    assert referee("Fives and Threes", moves).scores == (8, 8)


@pytest.mark.parametrize("ending", ["\r\n", "\r", "\r\r\n"])
def test_line_endings_keep_the_line_numbers(ending):
    with pytest.raises(LogError, match=r"^Line 4: S cannot"):
        read_log(log("block", "N 6-6; S 5-5").replace("\n", ending))


@pytest.mark.parametrize(
    ("players", "moves"),
    [
        ("Jo, Jo Ann", "Jo Ann 6-6; Jo 6-3"),
        ("Al, Al Left", "Al Left 6-6; Al 6-3"),
        ("Player 1, Player 12", "Player 12 6-6; Player 1 6-3"),
        ("O'Neil, Zoë", "ZOE\u0308: 6-6; o’neil 6-3"),
        ("Hand, Blocked", "Blocked 6-6; Hand 6-3"),
    ],
)
def test_names_that_look_like_moves_or_each_other_are_told_apart(players, moves):
    assert referee("fives-and-threes", moves, players).scores == (8, 4)


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("", 1, "game: fives-and-threes"),
        ("game: block\nN 6-6", 2, "players: North, South"),
        ("game: snap\nplayers: N, S\ncards: 52", 1, 'no game "snap"'),
        ("game: darts\nplayers: N, S", 1, "no tiles"),
        ("game: block\nplayers: N", 2, "2, 3 or 4 players"),
        ("game: block\nplayers: N, n", 2, "Two players"),
        ("game: block\nplayers: N, , S", 2, "a name"),
        ("game: block\nplayers: N, S, event: Cup", 2, "a line of its own"),
        (HEADER + "targt: 50", 3, 'did you mean "target"'),
        (HEADER + "reserve: 2", 3, "does not apply"),
        (HEADER + "target: lots", 3, "whole number"),
        (HEADER + "partners: yes", 3, "four players"),
        (HEADER + "set: 3", 3, "too small"),
        (HEADER + "set: 6\nset: 9", 4, "on line 3"),
        (HEADER + "N 6-6\ntarget: 50", 4, "belongs in the header"),
        (HEADER + "N 6-6\nS 5-5\nN ???", 4, "cannot play"),
        (HEADER + "#" * 1_000_001, 1, "1 MB"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_the_first_fault_is_named_with_its_line(text, line, reason):
    with pytest.raises(LogError) as caught:
        read_log(text)
    assert (caught.value.line, reason in caught.value.reason) == (line, True)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("Nroth 6-6", 'did you mean "North"'),
        ("Nroth: 6-6", 'did you mean "North"'),
        ("North", "Say what North did"),
        ("North nock", 'did you mean "knock"'),
        ("North 66", "not a tile"),
        ("North 6-6 6-3", "not a tile"),
        ("North holds", "Name the tiles"),
        ("North holds 6-6 63", '"63" is not a tile'),
        ("North penalty", "points to peg back"),
    ],
)
def test_an_unreadable_move_gets_a_hint(move, reason):
    error = fault("block", move, "North, South")
    assert isinstance(error, UnreadableError)
    assert reason in error.reason


def test_players_can_be_read_from_a_faulty_log():
    assert log_players(log("block", "Ann 9-9", "Ann Lee , Bob")) == ("Ann Lee", "Bob")


def test_every_kind_of_line_is_written_back():
    text = (
        "game: draw\nplayers: N, S\ndeal: 3\nreserve: 20\nevent: Cup final: replay\n\nhand 1\n"
        "N holds 3-3 3-2 3-1\nN 3-3\nS draws\nS draws 2-2\nS knock\nN 3-2 on 3-3\n"
        "S 0-1 on 2 misplay\nN knock misplay\nN penalty 8\nblocked\nN left 3-1\nS left 10\n"
    )
    assert write_log(read_log(text)) == text


def test_a_line_that_would_read_as_another_players_is_written_with_a_colon():
    leg = referee("draw", "Al Draws 6-6; Al: draws 6-3; Al 6-3", "Al, Al Draws")
    assert write_log(leg).endswith("\nAl Draws 6-6\nAl: draws 6-3\nAl 6-3\n")
    assert read_log(write_log(leg)) == leg


@pytest.mark.parametrize("name", ["Lee, Ann", "No #1", "Ann\nLee", "Event: Ann"])
def test_a_name_that_would_not_read_back_is_not_written(name):
    with pytest.raises(OptionError, match="cannot hold"):
        write_log(Leg.start(Rules.of("block"), [name, "Bob"]))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_usual_encoding_is_decoded(encoding):
    assert decode("Café 6–3\r\n".encode(encoding)) == "Café 6–3\r\n"


def test_decoding_never_fails():
    assert decode(b"") == ""
    assert decode(codecs.BOM_UTF8 + b"caf\xc3\xa9 \x81") == "café \ufffd"
