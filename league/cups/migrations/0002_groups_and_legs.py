import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('cups', '0001_initial'),
        ('seasons', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='TablePlaces',
            fields=[
                ('cup', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='table_places', serialize=False, to='cups.cup')),
                ('table', models.SlugField(blank=True, help_text='If not the main one.')),
                ('count', models.PositiveSmallIntegerField()),
                ('from_bottom', models.BooleanField()),
                ('date', models.DateField()),
                ('taken', models.BooleanField(default=False, help_text='The teams have been entered.')),
            ],
            options={
                'verbose_name_plural': 'table places',
            },
        ),
        migrations.AlterModelOptions(
            name='round',
            options={'ordering': ['competition_id', 'number', 'part']},
        ),
        migrations.RemoveConstraint(
            model_name='round',
            name='cup_round',
        ),
        migrations.AddField(
            model_name='cup',
            name='group_rules',
            field=models.JSONField(blank=True, help_text="The season's, at the draw.", null=True),
        ),
        migrations.AddField(
            model_name='cup',
            name='groups',
            field=models.PositiveSmallIntegerField(default=0, help_text='Played before the knockout.'),
        ),
        migrations.AddField(
            model_name='cup',
            name='qualifiers',
            field=models.PositiveSmallIntegerField(default=2, help_text='From each group.'),
        ),
        migrations.AddField(
            model_name='cup',
            name='round_legs',
            field=models.JSONField(blank=True, default=dict, help_text="By a round's ties: the length from that round on."),
        ),
        migrations.AddField(
            model_name='cup',
            name='two_legs',
            field=models.CharField(blank=True, choices=[('', 'One match'), ('until-final', 'Two legs, but a one-match final'), ('always', 'Two legs, in the final too')], max_length=12),
        ),
        migrations.AddField(
            model_name='round',
            name='part',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='ticket',
            name='group',
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='tie',
            name='first_leg',
            field=models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='second_leg', to='cups.tie'),
        ),
        migrations.AlterField(
            model_name='round',
            name='name',
            field=models.CharField(max_length=40),
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.UniqueConstraint(fields=('competition', 'number', 'part'), name='cup_round_part'),
        ),
        migrations.AddField(
            model_name='tableplaces',
            name='division',
            field=models.ForeignKey(blank=True, help_text='Else each.', null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='seasons.competition'),
        ),
    ]
