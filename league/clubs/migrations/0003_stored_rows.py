"""Brings the rows of release 0.1.0 up to date, in every app.

It is apart from 0002 because PostgreSQL cannot alter a table and its rows in one transaction.
"""

import uuid
from contextlib import suppress

from django.db import IntegrityError, migrations, models, transaction

from league.common.names import clean_values, tidy

APPS = ("access", "play", "scorer", "clubs", "seasons", "fixtures", "cards", "cups", "tables")
APPS += ("sheets", "office")


def clean_stored_text(apps, schema_editor):
    for model in apps.get_models():
        if model._meta.app_label in APPS:
            for field in model._meta.concrete_fields:
                if isinstance(field, models.CharField | models.TextField | models.JSONField):
                    _clean_column(model._base_manager, field)


def _clean_column(rows, field):
    changes = [
        (pk, clean)
        for pk, stored in rows.values_list("pk", field.name).iterator()
        if (clean := clean_values(stored)) != stored
    ]
    for pk, clean in changes:
        if isinstance(field, models.CharField) and "\n" not in clean:
            clean = tidy(clean) or ("" if field.blank else "Unnamed")
        # Two names to sign in with may now be the same. The second's link still works.
        with suppress(IntegrityError), transaction.atomic():
            rows.filter(pk=pk).update(**{field.name: clean})


def give_uids(apps, schema_editor):
    """Not random, so that a database and its old backups come to agree on who is who."""
    for label, league in (("clubs.Player", "league__slug"), ("access.Account", "roles__league__slug")):
        model = apps.get_model(label)
        slugs = model._base_manager.values_list("pk").annotate(models.Min(league)).order_by()
        rows = [
            model(pk=pk, uid=uuid.uuid5(uuid.NAMESPACE_URL, f"chipout:{label}/{slug}/{pk}"))
            for pk, slug in slugs
        ]
        model._base_manager.bulk_update(rows, ["uid"], batch_size=200)


def mark_makers_unknown(apps, schema_editor):
    """Nobody made a league's first link."""
    roles = apps.get_model("clubs.Role").objects
    firsts = roles.values("league").annotate(first=models.Min("pk")).values("first")
    roles.exclude(pk__in=firsts, team=None).update(maker_unknown=True)


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_meetings_badges_and_roles"),
        ("access", "0002_uids_and_phones"),
        *((app, "0001_initial") for app in APPS if app not in ("access", "clubs")),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (clean_stored_text, give_uids, mark_makers_unknown)
    ]
