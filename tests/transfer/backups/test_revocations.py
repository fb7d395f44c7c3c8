"""A restore brings back results, but not access that was revoked or a name that was erased."""

import gzip
import sqlite3
import uuid
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.auth import authenticate
from django.db import connection
from django.test import Client

from league.access.actors import HOST
from league.access.models import Account, SignInLink
from league.access.operations import (
    close_account,
    find_link,
    new_account,
    new_link,
    new_recovery_code,
    recover_account,
)
from league.cards.availability import squad_link
from league.cards.markers import make_marker_code, revoke_marker_code
from league.cards.models import MarkerCode
from league.clubs.links import replace_link, revoke_link
from league.clubs.models import Player, Role
from league.clubs.operations import set_password
from league.common.errors import Refusal
from league.cups.formats import formats_for
from league.cups.operations import Settings
from league.nights.operations import cup_kind, start_pub_night
from league.nights.permissions import LinkHolder, board_code, board_of, link_secret, may_run
from league.transfer import sqlite
from league.transfer.erasure import erase_player
from league.transfer.revocations import carry_over
from tests.builders import signed_in
from tests.money.books import Treasury
from tests.nights.evenings import start_night
from tests.transfer.backups.conftest import on_sqlite, overwrite_root_page

RELEASED = Path(__file__).parents[2] / "releases/0.1.0"


@pytest.fixture
def back_up(command, tmp_path):
    """Takes a backup, and gives the function that restores it."""

    def take():
        command("backup", path := tmp_path / uuid.uuid4().hex)
        return lambda: "".join(command("restore", path))

    return take


def works(link):
    return find_link(link.split("/")[-2]) is not None


def is_signed_in(phone, night):
    return phone.get(night.card.get_absolute_url()).status_code == 200


def choose_password(night, password):
    set_password(night.league, "pat", "", password, by=night.secretary)


def password_works(password):
    return authenticate(username="pat", password=password) is not None


def in_doubt():
    return {role.account for role in Role.objects.filter(in_doubt=True)}


def test_revoked_links_codes_and_phones_stay_revoked_and_the_rest_still_work(night, back_up):
    night.winners(0)
    lost, kept = new_link(night.home_captain), new_link(night.away_captain)
    once = new_link(new_account("Newcomer", may_start_league=True), single_use=True)
    phones = [signed_in(each) for each in (night.home_captain, *[night.away_captain] * 2)]
    sold = Client()
    sold.cookies["sessionid"] = phones[1].cookies["sessionid"].value
    make_marker_code(night.match, by=night.away_captain)
    restore = back_up()
    close_account(night.home_captain)
    Client().post(once)
    phones[1].post("/sign-out/")
    revoke_marker_code(night.match, by=night.away_captain)

    assert "stay that way" in restore()
    assert [works(link) for link in (lost, once, kept)] == [False, False, True]
    assert [is_signed_in(each, night) for each in (phones[0], sold, phones[2])] == [0, 0, 1]
    assert (MarkerCode.objects.count(), in_doubt()) == (0, set())


def test_a_changed_password_and_recovery_code_stay_changed(night, back_up):
    choose_password(night, "old words")
    old_code, thief = new_recovery_code(night.secretary), signed_in(night.secretary)
    restore = back_up()
    choose_password(night, "new words")
    new_code = new_recovery_code(night.secretary)
    restore()
    assert [password_works(each) for each in ("old words", "new words")] == [False, True]
    assert not is_signed_in(thief, night)
    assert recover_account(new_code) == night.secretary
    with pytest.raises(Refusal, match="not right"):
        recover_account(old_code)


def test_a_lock_out_by_recovery_code_stands(night, back_up):
    choose_password(night, "old words")
    link, code = new_link(night.secretary), new_recovery_code(night.secretary)
    restore = back_up()
    recover_account(code, lock_out=True)
    restore()
    assert (works(link), password_works("old words")) == (False, False)


def test_the_host_is_told_how_to_let_in_a_secretary_whose_link_was_replaced(night, back_up):
    link, restore = new_link(night.secretary), back_up()
    replace_link(night.secretary.roles.get(), by=HOST)
    assert "invite --league test-league --secretary" in restore()
    assert not works(link)


def test_an_erased_name_stays_erased(night, back_up):
    player, *others = night.league.players.all()
    name, restore = player.name, back_up()
    erase_player(player, by=HOST)
    restore()
    assert not Player.objects.filter(name=name).exists()
    assert [each.name for each in Player.objects.filter(erased=False)] == [p.name for p in others]


def test_a_number_given_to_someone_else_carries_nothing_over(night, back_up):
    player, restore = night.league.players.first(), back_up()
    name = player.name
    Player.objects.filter(pk=player.pk).update(uid=uuid.uuid4())
    erase_player(player, by=HOST)
    Account.objects.filter(pk=night.home_captain.pk).update(uid=uuid.uuid4(), is_active=False)
    restore()
    assert Player.objects.get(pk=player.pk).name == name
    assert Account.objects.get(pk=night.home_captain.pk).is_active
    assert in_doubt() == {night.home_captain}


def test_a_newer_backup_over_an_older_copy_keeps_its_own_password_and_links(night, back_up):
    choose_password(night, "old words")
    older = Account.objects.get(pk=night.secretary.pk)
    choose_password(night, "new words")
    link, restore = new_link(night.secretary), back_up()
    older.save()
    SignInLink.objects.all().delete()
    restore()
    assert (password_works("new words"), works(link)) == (True, True)


def test_another_site_has_no_say_even_if_its_league_has_the_same_name(night, back_up):
    """A migration works uids out from a league's name, so two sites can share them."""
    for account in Account.objects.all():
        Account.objects.filter(pk=account.pk).update(uid=uuid.uuid5(uuid.UUID(int=0), str(account)))
    link, restore = new_link(night.home_captain), back_up()
    SignInLink.objects.all().delete()
    Account.objects.update(password="!another", is_active=False)
    assert "could not all be learnt" in restore()
    assert works(link)
    assert not Role.objects.filter(in_doubt=False).exists()


@pytest.mark.parametrize("is_lost", [False, True])
def test_squads_and_nights_links_stop_only_if_the_database_was_lost(night, back_up, is_lost):
    team, evening = night.match.home.team, start_night(night, [])
    card = dict(formats_for(night.season, cup_kind("singles")))["501"]
    pubs = start_pub_night("singles", Settings("Open", card), 2, [], "here")
    squad, code = squad_link(team, by=night.home_captain), board_code(evening, 1)
    organiser = LinkHolder((link_secret(evening), link_secret(pubs)))
    if is_lost:
        carry_over(None)
    else:
        restore = back_up()
        restore()
    for each in (evening, pubs):
        each.refresh_from_db()
    answering = Client().get(squad).status_code == 200
    working = [answering, may_run(organiser, evening), board_of(evening, code) == 1]
    assert working == [not is_lost] * 3
    assert may_run(organiser, pubs)
    assert may_run(LinkHolder((link_secret(evening),)), evening)
    assert Client().get(squad_link(team, by=night.home_captain)).status_code == 200


def test_doubts_outlast_a_second_restore(night, back_up):
    restore = back_up()
    night.home_captain.roles.update(in_doubt=True)
    restore()
    assert in_doubt() == {night.home_captain}


@on_sqlite
def test_what_a_damaged_database_still_holds_is_carried_over(night, back_up):
    link, restore = new_link(night.home_captain), back_up()
    close_account(night.home_captain)
    connection.close()
    overwrite_root_page(sqlite.live_file(), "play_hand")
    restore()
    assert not works(link)
    assert {night.secretary, night.away_captain} <= in_doubt()


@on_sqlite
def test_accounts_closed_in_a_database_of_the_first_release_stay_closed(command, tmp_path):
    backup = tmp_path / "released"
    backup.write_bytes(gzip.decompress((RELEASED / "backup.sqlite3.gz").read_bytes()))
    connection.close()
    with (
        closing(sqlite3.connect(backup)) as released,
        closing(sqlite3.connect(sqlite.live_file())) as live,
    ):
        released.backup(live)
        with live:
            live.execute("UPDATE access_account SET is_active = 0")
    command("restore", backup)
    assert set(Account.objects.values_list("is_active", flat=True)) == {False}


def test_a_restore_brings_back_the_book_and_not_a_revoked_treasurer(night, back_up):
    money = Treasury(night)
    money.pay("Swan", 500)
    restore = back_up()
    money.pay("Plough", 700)
    revoke_link(money.league.all_roles().treasurers().get(), by=HOST)

    restore()
    assert money.owed() == {"Swan": -500}
    assert not money.league.all_roles().get(is_treasurer=True).account.is_active
