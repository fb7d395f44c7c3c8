from django.db import migrations, models


class Migration(migrations.Migration):
    """Takes over the table that the office's migration has renamed."""

    dependencies = [("clubs", "0003_stored_rows"), ("office", "0003_hand_over_models")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="SetUp",
                    fields=[
                        ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                        ("format_chosen", models.BooleanField(default=False)),
                        ("league", models.OneToOneField(on_delete=models.CASCADE, related_name="set_up", to="clubs.league")),
                    ],
                ),
            ],
        ),
    ]
