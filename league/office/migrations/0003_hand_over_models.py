from django.db import migrations

NEW_APPS = {"SetUp": "clubs", "Proposal": "fixtures", "Demo": "demo"}


class Migration(migrations.Migration):
    """Each table keeps its rows, and is renamed for the app that takes it over."""

    dependencies = [("office", "0002_proposals_follow_dates")]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[migrations.AlterModelTable(name, f"{app}_{name.lower()}")],
            state_operations=[migrations.DeleteModel(name)],
        )
        for name, app in NEW_APPS.items()
    ]
