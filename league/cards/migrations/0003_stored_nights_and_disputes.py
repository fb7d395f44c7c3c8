"""Apart from the new columns, as PostgreSQL cannot alter a table whose rows have just changed."""

import datetime as dt
import zoneinfo

from django.db import migrations

NIGHT_ENDS = dt.timedelta(hours=6)


def date_played_matches(apps, schema_editor):
    """A result that a captain sent with no date, or before its date, was played on that night."""
    cards = apps.get_model("cards", "Card").objects.using(schema_editor.connection.alias)
    played = cards.filter(sent_at__isnull=False, signatures__kind="sent", scores__absent="")
    for card in list(played.distinct().select_related("match__competition__season__league")):
        match, season = card.match, card.match.competition.season
        zone = zoneinfo.ZoneInfo(season.final_time_zone or season.league.time_zone)
        sent = card.sent_at.astimezone(zone)
        if match.date and match.date <= sent.date():
            continue
        dates = {"date": match.date, "planned_for": match.planned_for}
        card.moved_from = {name: date and date.isoformat() for name, date in dates.items()}
        card.played_on = (sent - NIGHT_ENDS).date()
        card.save(update_fields=["played_on", "moved_from"])
        planned = match.planned_for or match.date
        match.date, match.revision = card.played_on, match.revision + 1
        match.planned_for = None if planned == match.date else planned
        match.save(update_fields=["date", "planned_for", "revision"])


def keep_ended_disputes_ended(apps, schema_editor):
    """Any change to a card used to end its dispute."""
    signatures = apps.get_model("cards", "Signature").objects.using(schema_editor.connection.alias)
    signatures.filter(kind="disputed").exclude(card__status="disputed").update(cancelled=True)


class Migration(migrations.Migration):
    dependencies = [
        ("cards", "0002_replacements_and_line_ups"),
        ("fixtures", "0003_stored_proposals_and_ties"),
    ]

    operations = [
        migrations.RunPython(date_played_matches, migrations.RunPython.noop),
        migrations.RunPython(keep_ended_disputes_ended, migrations.RunPython.noop),
    ]
