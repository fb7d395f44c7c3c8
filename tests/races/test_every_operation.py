"""Each of the secretary's forms, crossed with a captain's save in one thread.

A request that writes only under the lock can be overtaken only before one of its transactions
opens. So the other request is run whole at each of those moments.
"""

import re
from itertools import count

import pytest
from django.test import Client

from tests.config.access import TREASURERS, WRITERS
from tests.config.test_routes import ROUTES, RULES
from tests.races.operations import APART, OPERATIONS
from tests.races.rivals import RACED_ROUTES, RIVALS
from tests.races.scene import league_scene, row_counts, state_of, undone, was_saved
from tests.races.watching import Watched


def test_every_form_of_the_secretarys_is_raced_or_known_to_be_apart(db):
    def takes_a_post(route):
        return Client().post(re.sub(r"<.*?>", "1", ROUTES[route])).status_code != 405

    officers = WRITERS | TREASURERS
    theirs = {route for route, (who, _) in RULES.items() if who <= officers and takes_a_post(route)}
    raced = {operation.route for operation in OPERATIONS.values()} | RACED_ROUTES
    assert sorted([*raced, *" ".join(APART.values()).split()]) == sorted(theirs)


def ending(scene, *requests):
    return state_of(scene) | {"saved": [was_saved(each.response) for each in requests]}


def check_overtaking(scene, slow, quick, is_kept=None):
    """Whenever `quick` comes in, it all ends as if it had come before `slow` began."""
    with undone():
        first, second = Watched(quick), Watched(slow)
        in_turn = ending(scene, second, first)
    for moment in count(1):
        with undone():
            request = Watched(slow, meanwhile=lambda: Watched(quick), at=moment)
            if request.other is None:  # it was turned away before it opened a transaction
                return
            if is_kept and was_saved(request.response):
                assert is_kept(), "The captain was told that it was saved, and it is not there."
            assert ending(scene, request, request.other) == in_turn
        if moment >= request.transactions:
            return


def check_twice(scene, form):
    with undone():
        alone = Watched(form)
        assert was_saved(alone.response), "The form is refused even by itself."
        assert alone.has_written, "The form does nothing."
        once = row_counts(), state_of(scene)
    for moment in range(1, alone.transactions + 1):
        with undone():
            Watched(form, meanwhile=lambda: Watched(form), at=moment)
            assert (row_counts(), state_of(scene)) == once


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_operation_and_a_save_end_as_in_turn_and_a_double_tap_as_one(db, name):
    operation = OPERATIONS[name]
    scene = operation.scene()
    for prepare in operation.saves:
        print("Against", prepare.__name__)  # shown if it fails
        with undone():
            save = prepare(scene)
            form = operation.form(scene)
            if prepare is operation.saves[0]:
                check_twice(scene, form)
            check_overtaking(scene, save.post, form, save.is_kept)
            if operation.reads_first:
                check_overtaking(scene, form, save.post)


@pytest.mark.parametrize("name", RIVALS)
def test_whichever_of_two_rival_forms_overtakes_the_other_it_ends_as_it_must(db, name):
    one, other, check = RIVALS[name](league_scene())
    for slow, quick in ((one, other), (other, one)):
        for moment in count(1):
            with undone():
                request = Watched(slow, meanwhile=lambda quick=quick: Watched(quick), at=moment)
                saved = [was_saved(each.response) for each in (request, request.other)]
                check(*(saved if slow is one else saved[::-1]))
            if moment >= request.transactions:
                break
