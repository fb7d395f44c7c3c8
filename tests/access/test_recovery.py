import re

import pytest
from django.test import Client

from league.access.models import RecoveryCode
from league.access.operations import close_account, new_link, new_recovery_code
from league.clubs.models import League
from tests.builders import signed_in, words

DESK = "/office/test-league/"
CODE = re.compile(r"\b(?:[0-9A-Z]{4}-){4}[0-9A-Z]{4}\b")


def recover(code, client=None, **more):
    return (client or Client()).post("/sign-in/recover/", {"code": code, **more})


def make_code(client, replacing=""):
    found = CODE.search(words(client.post(f"{DESK}recovery-code/", {"replacing": replacing})))
    return found and found[0]


def test_a_code_signs_in_a_new_phone_however_it_is_typed(night, client):
    code = make_code(signed_in(night.secretary))
    assert code.replace("-", "") not in str(RecoveryCode.objects.values().get())
    recover(code.lower().replace("-", " ").replace("0", "O").replace("1", "l"), client)
    assert client.get(DESK).status_code == 200


def test_a_reload_keeps_the_code_and_only_asking_replaces_it(night):
    secretary = signed_in(night.secretary)
    first = make_code(secretary)
    assert make_code(secretary) is None
    assert recover(first).status_code == 302
    second = make_code(secretary, RecoveryCode.objects.get().pk)
    assert (recover(first).status_code, recover(second).status_code) == (422, 302)


@pytest.mark.parametrize("lost", [False, True])
def test_a_lost_phone_can_be_shut_out(night, client, lost):
    old_phone, link = signed_in(night.secretary), new_link(night.secretary)
    recover(new_recovery_code(night.secretary), client, **({"lock_out": "on"} if lost else {}))
    assert client.get(DESK).status_code == 200
    assert old_phone.get(DESK).status_code == (302 if lost else 200)
    assert Client().get(link).status_code == (404 if lost else 200)


def test_guesses_at_one_code_are_limited_and_shut_nobody_else_out(night):
    code, other = new_recovery_code(night.secretary), new_recovery_code(night.home_captain)
    assert "and that has 19" in words(recover(code[:-1]))
    guesses = [recover(f"{code[:4]}{number:016}").status_code for number in range(6)]
    assert guesses == [422] * 5 + [429]
    assert "Too many wrong codes" in words(recover(code))
    assert recover(other).status_code == 302


def test_a_former_secretary_and_the_demo_have_no_code(night):
    League.objects.update(is_demo=True)
    assert signed_in(night.secretary).post(f"{DESK}recovery-code/").status_code == 403
    code = new_recovery_code(night.secretary)
    close_account(night.secretary)
    assert recover(code).status_code == 422


def test_a_double_tap_shows_the_one_code_both_times(desk, client):
    forms = ({"csrfmiddlewaretoken": token} for token in ("one", "one", "two"))
    codes = [CODE.findall(words(desk.post(f"{DESK}recovery-code/", form)))[:1] for form in forms]
    assert (codes[1], codes[2]) == (codes[0], [])
    recover(codes[0][0], client)
    assert client.get(DESK).status_code == 200
