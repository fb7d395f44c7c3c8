from django.db import migrations, models


def name_ties(apps, schema_editor):
    database = schema_editor.connection.alias
    matches = apps.get_model("fixtures", "Match").objects.using(database)
    for each in apps.get_model("cups", "Round").objects.using(database):
        matches.filter(tie__round=each).update(
            round_name=each.name.removesuffix("s"), revision=models.F("revision") + 1
        )


class Migration(migrations.Migration):
    dependencies = [
        ("cups", "0001_initial"),
        ("fixtures", "0002_round_names_and_former_homes"),
    ]

    operations = [migrations.RunPython(name_ties, migrations.RunPython.noop)]
