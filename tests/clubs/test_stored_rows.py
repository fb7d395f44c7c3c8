"""What the migration gives to the rows that release 0.1.0 stored."""

import uuid
from importlib import import_module

from django.apps import apps

from league.access.actors import HOST
from league.access.models import Account
from league.clubs.links import invite_secretary, links_made_by
from league.clubs.models import Player

migration = import_module("league.clubs.migrations.0003_stored_rows")


def test_a_database_and_its_backup_agree_on_who_is_who_but_another_leagues_does_not(night):
    def uids():
        for model in (Account, Player):
            model.objects.update(uid=uuid.uuid4())  # as when the column is added
        migration.give_uids(apps, None)
        return [row.uid for model in (Account, Player) for row in model.objects.order_by("pk")]

    first = uids()
    assert len(set(first)) == 4 + 9
    assert uids() == first
    night.league.slug = "another"
    night.league.save()
    assert not set(uids()) & set(first)


def test_only_a_leagues_first_link_is_known_to_be_nobodys_doing(night):
    pat, kim = (invite_secretary(night.league, name, by=HOST).role for name in ("Pat", "Kim"))
    migration.mark_makers_unknown(apps, None)
    assert night.league.roles.get(maker_unknown=False).account == night.secretary
    assert (links_made_by(pat), links_made_by(kim)) == ([kim], [])
