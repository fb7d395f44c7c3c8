"""The log reader's fuzz target, with logs to start from and ways to spoil them."""

from dataclasses import replace
from random import Random

from scoring import GAMES, Draw, Holds, Leg, LogError, Rules, read_log, replay, write_log
from scoring.cli import decode, score_sheet, verdict
from scoring.rules import option_keys
from scoring.simulate import random_hand

PLAYERS = ("Ann", "Old Tom", "Zoë", "Jo")
WORDS = (
    *("hand", "from", "holds", "knock", "draws", "blocked", "left", "takes back", "penalty"),
    *("turns", "on", "own", "mexican", "side", "misplay", "event:", "yes", "no", ":", ",", "#"),
    *("0", "1", "2", "14", "999999", "0-0", "3-1", "[6|6]", "99-1", "1-2-3", *PLAYERS),
    *(f"{key}:" for key in ("first-lead", "head-start", *sorted(option_keys()))),
)
ACTIONS = ("knock", "knock misplay", "draws", "draws misplay", "takes back", "penalty 3", "left 7")


def check_log(data):
    """Any bytes are either refused with a line, or are a leg that can be shown and written."""
    try:
        leg = read_log(decode(data))
    except LogError as error:
        assert error.line >= 1  # noqa: PT017
    else:
        check_leg(leg)


def check_leg(leg):
    written = write_log(leg)
    again = read_log(written)
    assert (again, verdict(again), write_log(again)) == (leg, verdict(leg), written)
    assert score_sheet(leg).endswith(leg.outcome)
    steps = replay(leg)
    assert len(steps) == len(leg.moves)
    assert not steps or steps[-1].spread


def seed_logs(rng, each=6):
    """For every domino game, hands under random options, with the deal shown and hidden."""
    for game in GAMES:
        for _ in range(each if Rules.of(game).tiles else 0):
            rules = random_rules(game, rng)
            players = PLAYERS if rules.options.get("partners") == "yes" else PLAYERS[:2]
            leg = random_hand(Leg.start(rules, players), rng)
            yield write_log(with_deal_hidden(leg)).encode()
            yield write_log(leg if leg.finished else random_hand(leg, rng)).encode()


def random_rules(game, rng):
    """Small sets and deals keep the logs short, and so the fuzzer quick."""
    own = GAMES[game].defaults
    options = {each.key: rng.choice(list(each.choices)) for each in own if each.choices}
    small = {"set": rng.choice([4, 6]), "deal": rng.choice([2, 3]), "target": rng.choice([9, 61])}
    return Rules.of(game, options | {o.key: small[o.key] for o in own if o.key in small})


def with_deal_hidden(leg):
    moves = [replace(move, tiles=()) if isinstance(move, Draw) else move for move in leg.moves]
    return Leg.start(leg.rules, leg.players).play_all(m for m in moves if not isinstance(m, Holds))


def spoiled(data, seed):
    """A slip of a whole line or word, which changes to single bytes would seldom find."""
    rng = Random(seed)
    lines = decode(data).split("\n")
    place = rng.randrange(len(lines))
    words = lines[place].split(" ")
    word, cut = rng.choice([*WORDS, *rng.choice(lines).split()]), rng.randint(0, len(words))
    match rng.randrange(8):
        case 0:
            del lines[place]
        case 1:
            lines.insert(place, rng.choice([*lines, "hand", "blocked", "hand 3 from 4, 5"]))
        case 2:
            lines.insert(place, f"{rng.choice(PLAYERS)} {rng.choice(ACTIONS)}")
        case 3:
            lines[place] = " ".join([*words[:cut], word, *words[cut:]])
        case 4:
            lines[place] = " ".join([*words[:cut], word, *words[cut + 1 :]])
        case 5:
            lines[place] += rng.choice([" misplay", f" on {word}", f" on {word} misplay"])
        case 6:
            name = rng.choice(PLAYERS)
            new_name = rng.choice([word, lines[place], f"{rng.choice(PLAYERS)} {word}"])
            lines = [line.replace(name, new_name) for line in lines]
        case 7:
            name = rng.choice(PLAYERS)
            lines = [line.replace(f"{name} ", f"{name}: ") for line in lines]
    # A log that stops at its slip is the likeliest to be accepted.
    return "\n".join(lines[: rng.choice([place + 1, None])]).encode()
