"""A season from set-up to rollover: a week at a time, with steps chosen by chance."""

import datetime as dt
import importlib
import pkgutil
import traceback

from tests.simulator import checks, site, steps
from tests.simulator.model import Single
from tests.simulator.phone import Fault
from tests.simulator.steps import desk, formats, seasons
from tests.simulator.world import FIRST_NIGHT, STEPS, WEEK, NotNow, World

WEEKS, STEPS_A_NIGHT, STEPS_BETWEEN, STEPS_NEXT_SEASON = 6, 3, 2, 3
VIEWS_A_STEP = 0.6

for module in pkgutil.iter_modules(steps.__path__):
    importlib.import_module(f"{steps.__name__}.{module.name}")


def live_a_season(seed, wanted=(), *, whole=True):
    """Gives how many steps of each kind ran.

    The steps that are `wanted` are taken as soon as they can be. A season that need not be `whole`
    stops there.
    """
    world = World(seed)
    try:
        with site.running(world.clock, seed):
            for _ in steps_of_a_season(world, wanted):
                if not whole and all(world.ran[name] for name in wanted):
                    break
    except Exception as error:
        raise Fault(report(world, error)) from None
    return world.ran


def steps_of_a_season(world, wanted):
    """Yields after each."""
    # A season leans towards a few kinds of step, so that they meet each other.
    weights = {name: step.weight * world.pick([0.3, 1, 3]) for name, step in STEPS.items()}

    def take_any():
        if any(not world.ran[name] and insist(world, name) for name in world.shuffled(wanted)):
            return
        merit = {name: world.rng.random() ** (1 / weight) for name, weight in weights.items()}
        for name in sorted(merit, key=merit.get, reverse=True):
            if take(world, STEPS[name].function):
                weights[name] *= 0.6
                return

    yield take(world, seasons.set_up_a_league)
    if isinstance(world.teams[0], Single):
        yield from steps_of_a_singles_season(world)
        return
    for week in range(WEEKS):
        night = FIRST_NIGHT + week * WEEK
        world.wait_until(night)
        yield from (take_any() for _ in range(STEPS_A_NIGHT))
        world.wait_until(night + dt.timedelta(days=world.rng.randint(1, 5)))
        yield from (take_any() for _ in range(STEPS_BETWEEN))
    yield take(world, seasons.close_the_season)
    yield take(world, seasons.start_the_next_season)
    yield from (take_any() for _ in range(STEPS_NEXT_SEASON))
    checks.closed_seasons(world)


def steps_of_a_singles_season(world):
    for night in formats.nights_of(world):
        world.wait_until(night)
        yield from (take(world, formats.play_a_singles_match) for _ in range(2))
        if world.chance(0.5):
            yield take(world, world.pick([desk.change_the_points, desk.withdraw_a_team]))
    checks.check_everything(world)


def insist(world, name):
    """Take this step, after the one that makes it possible if need be."""
    function, _, after = STEPS[name]
    if take(world, function):
        return True
    return after and world.ran[after] < 3 and insist(world, after) and take(world, function)


def take(world, function):
    """Whether the step could be taken. If it was, all that must be true has been checked."""
    world.wait_until(world.today)
    world.story.append(f"{checks.day(world.today)}: {function.__name__.replace('_', ' ')}.")
    world.touched, world.clash_chosen, world.requests = [], False, []
    try:
        function(world)
    except NotNow:
        world.story.pop()
        return False
    checks.check(world)
    if world.chance(VIEWS_A_STEP):
        checks.check_a_view(world)
    world.ran[function.__name__] += 1
    return True


def report(world, error):
    why = str(error) if isinstance(error, Fault) else "".join(traceback.format_exception(error))
    return "\n".join(
        [
            *(f"{number:3}. {line}" for number, line in enumerate(world.story, 1)),
            "\nThe requests of the last step:",
            *(f"     {request[:300]}" for request in world.requests),
            f"\nFault in step {len(world.story)} of seed {world.seed}: {why}",
        ]
    )
