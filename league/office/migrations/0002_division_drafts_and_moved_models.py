import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    """Three tables keep their rows, and are renamed for the apps that take them over."""

    dependencies = [
        ('clubs', '0001_initial'),
        ('nights', '0001_initial'),
        ('office', '0001_initial'),
        ('seasons', '0002_division_rules_and_line_ups'),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AlterModelTable(
                    name='SetUp',
                    table='clubs_setup',
                ),
            ],
            state_operations=[
                migrations.DeleteModel(
                    name='SetUp',
                ),
            ],
        ),
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AlterModelTable(
                    name='Proposal',
                    table='fixtures_proposal',
                ),
            ],
            state_operations=[
                migrations.DeleteModel(
                    name='Proposal',
                ),
            ],
        ),
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AlterModelTable(
                    name='Demo',
                    table='demo_demo',
                ),
            ],
            state_operations=[
                migrations.DeleteModel(
                    name='Demo',
                ),
            ],
        ),
        migrations.AddField(
            model_name='rulesdraft',
            name='competition',
            field=models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='seasons.competition'),
        ),
        migrations.AlterField(
            model_name='rulesdraft',
            name='season',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rules_drafts', to='seasons.season'),
        ),
        migrations.AddConstraint(
            model_name='rulesdraft',
            constraint=models.UniqueConstraint(condition=models.Q(('competition', None)), fields=('season',), name='one_season_draft'),
        ),
        migrations.AlterField(
            model_name='merge',
            name='duplicate',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='merge', to='clubs.player'),
        ),
        migrations.AddField(
            model_name='formerregistration',
            name='transfer',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='merge',
            name='arrivals',
            field=models.ManyToManyField(related_name='+', to='nights.arrival'),
        ),
        migrations.AddField(
            model_name='merge',
            name='handicaps',
            field=models.ManyToManyField(related_name='+', to='seasons.handicap'),
        ),
    ]
