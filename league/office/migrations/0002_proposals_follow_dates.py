from django.db import migrations, models
from django.db.models import F, OuterRef, Subquery


def note_dates(apps, schema_editor):
    """A request that had lapsed stays lapsed."""
    database = schema_editor.connection.alias
    proposals = apps.get_model("office", "Proposal").objects.using(database)
    matches = apps.get_model("fixtures", "Match").objects.using(database)
    proposals.exclude(revision=F("match__revision")).delete()
    proposals.update(instead_of=Subquery(matches.filter(pk=OuterRef("match")).values("date")))


class Migration(migrations.Migration):
    dependencies = [("office", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="proposal",
            name="instead_of",
            field=models.DateField(blank=True, help_text="The match's date when asked.", null=True),
        ),
        migrations.RunPython(note_dates, migrations.RunPython.noop),
        migrations.RemoveField(model_name="proposal", name="revision"),
    ]
