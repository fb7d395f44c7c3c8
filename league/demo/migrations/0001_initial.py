from django.db import migrations, models


class Migration(migrations.Migration):
    """Takes over the table that the office's migration has renamed."""

    dependencies = [("office", "0002_division_drafts_and_moved_models")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Demo",
                    fields=[
                        ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                        ("league", models.OneToOneField(null=True, on_delete=models.SET_NULL, related_name="+", to="clubs.league")),
                    ],
                ),
            ],
        ),
    ]
