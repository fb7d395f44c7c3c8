"""Two real connections. One has made its checks and is about to write when the other comes."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import connection

from league.access.actors import HOST
from league.cards.operations import open_card
from tests.races.operations import OPERATIONS, photo
from tests.races.rivals import RIVALS
from tests.races.scene import (
    confirm,
    game_entry,
    league_scene,
    row_counts,
    send,
    state_of,
    undone,
    walkover,
    was_saved,
)
from tests.races.watching import changes_something

PATIENCE = 60  # seconds; reached only if something hangs

RACES = {
    "swap": game_entry,
    "new_walkover_score": walkover,
    "withdraw": send,
    "close": send,
    "undo_a_draw": game_entry,
    "postpone": send,
}


def sent_through(wrapper, post):
    """In a thread of its own. The wrapper goes outside the one in which SQLite's writers queue."""
    connection.execute_wrappers.insert(0, wrapper)
    try:
        return post()
    finally:
        connection.close()


def someone_awaits_a_lock():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND cardinality(pg_blocking_pids(pid)) > 0"
        )
        return bool(cursor.fetchall())


def overlap(first, second):
    """Hold `first` at its first write until `second` has ended or is waiting for it."""
    about_to_write, began, go_on = (threading.Event() for _ in range(3))

    def hold(execute, sql, *rest):
        if changes_something(sql):
            about_to_write.set()
            assert go_on.wait(PATIENCE)
        return execute(sql, *rest)

    def note(execute, sql, *rest):
        if sql.startswith("BEGIN IMMEDIATE"):
            began.set()
        return execute(sql, *rest)

    is_waiting = began.is_set if connection.vendor == "sqlite" else someone_awaits_a_lock
    with ThreadPoolExecutor(2) as threads:
        try:
            one = threads.submit(sent_through, hold, first)
            assert about_to_write.wait(PATIENCE), one.result(0)
            other = threads.submit(sent_through, note, second)
            while not (is_waiting() or wait([other], 0.01).done):
                pass
            had_to_wait = not other.done()
        finally:
            go_on.set()
        return [one.result(), other.result()], had_to_wait


@pytest.mark.parametrize("leader", ["secretary", "captain"])
@pytest.mark.parametrize("name", RACES)
def test_the_second_request_waits_and_then_sees_the_first(transactional_db, name, leader):
    operation = OPERATIONS[name]
    scene = operation.scene()
    open_card(scene.match, by=HOST)  # so that the first write is the save itself
    posts = [RACES[name](scene).post, operation.form(scene)]
    first, second = posts if leader == "captain" else reversed(posts)
    with undone():
        in_turn = [was_saved(first()), was_saved(second())], state_of(scene)
    answers, had_to_wait = overlap(first, second)
    assert was_saved(answers[0])
    assert (list(map(was_saved, answers)), state_of(scene)) == in_turn
    assert had_to_wait


DOUBLES = {
    "photo": lambda scene: scene.form(scene.home_captain, "card-photos", photo=photo()),
    "send": lambda scene: send(scene).post,
    "signature": lambda scene: confirm(scene).post,
    "upload": OPERATIONS["upload_a_sheet"].form,
    "import": OPERATIONS["import_a_result"].form,
}


@pytest.mark.parametrize("name", DOUBLES)
def test_a_form_sent_twice_at_once_is_saved_once(transactional_db, name):
    scene = league_scene()
    open_card(scene.match, by=HOST)
    form = DOUBLES[name](scene)
    with undone():
        form()
        once = row_counts(), state_of(scene)
    answers, had_to_wait = overlap(form, form)
    assert (row_counts(), state_of(scene)) == once
    assert [answer.get("Location") for answer in answers] == [answers[0].url] * 2
    assert had_to_wait


@pytest.mark.parametrize(
    "name",
    ["two_winners_of_one_tie", "the_organiser_and_a_boards_phone", "two_draws", "a_payment_twice"],
)
def test_of_two_rival_forms_the_second_waits_for_the_first(transactional_db, name):
    one, other, check = RIVALS[name](league_scene())
    answers, had_to_wait = overlap(one, other)
    assert was_saved(answers[0])
    check(*map(was_saved, answers))
    assert had_to_wait
