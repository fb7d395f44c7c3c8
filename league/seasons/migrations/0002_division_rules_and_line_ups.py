import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('clubs', '0001_initial'),
        ('seasons', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='adjustment',
            name='date',
            field=models.DateField(blank=True, help_text='Empty if it counts from the start.', null=True),
        ),
        migrations.AddField(
            model_name='entrant',
            name='told_apart_by',
            field=models.CharField(blank=True, help_text='Such as its team, if another entrant has its name.', max_length=100),
        ),
        migrations.AddField(
            model_name='competition',
            name='matches_a_night',
            field=models.PositiveSmallIntegerField(default=1, help_text='For each player or pair.'),
        ),
        migrations.AddField(
            model_name='competition',
            name='night',
            field=models.PositiveSmallIntegerField(blank=True, choices=[(0, 'Monday'), (1, 'Tuesday'), (2, 'Wednesday'), (3, 'Thursday'), (4, 'Friday'), (5, 'Saturday'), (6, 'Sunday')], help_text="If not the league's.", null=True),
        ),
        migrations.AddField(
            model_name='competition',
            name='played_by',
            field=models.CharField(choices=[('teams', 'Teams'), ('singles', 'Singles'), ('pairs', 'Pairs')], default='teams', max_length=8),
        ),
        migrations.AddField(
            model_name='competition',
            name='rulebook_data',
            field=models.JSONField(blank=True, help_text="If not the season's.", null=True),
        ),
        migrations.AddField(
            model_name='competition',
            name='venue',
            field=models.ForeignKey(blank=True, help_text='Where a singles or pairs division plays.', null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='clubs.pub'),
        ),
        migrations.CreateModel(
            name='Handicap',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(help_text='One of its handicap_names.', max_length=80)),
                ('points', models.PositiveSmallIntegerField(default=0, help_text='Or pegs, in every leg.')),
                ('legs', models.PositiveSmallIntegerField(default=0)),
                ('competition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='handicaps', to='seasons.competition')),
                ('division', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='seasons.competition')),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.player')),
                ('team', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.team')),
            ],
            options={
                'ordering': ['id'],
                'constraints': [models.CheckConstraint(condition=models.Q(models.Q(('division', None), ('player', None), ('team__isnull', False)), models.Q(('division', None), ('player__isnull', False), ('team', None)), models.Q(('division__isnull', False), ('player', None), ('team', None)), _connector='OR'), name='handicap_has_one_holder')],
            },
        ),
        migrations.AddField(
            model_name='playoffplace',
            name='number',
            field=models.PositiveIntegerField(default=0, help_text='Shared by the places of one play-off, or 0 if that is not known.'),
        ),
        migrations.AddField(
            model_name='registration',
            name='back_on',
            field=models.DateField(blank=True, help_text='When they came back, after an approved spell here.', null=True),
        ),
        migrations.AddField(
            model_name='registration',
            name='transfer',
            field=models.PositiveSmallIntegerField(default=0, help_text="Which of their season's transfers brought them here, if any."),
        ),
        migrations.AddField(
            model_name='season',
            name='averages_by',
            field=models.CharField(choices=[('share', 'The share of their games that they have won'), ('won', 'Games won'), ('legs', 'Legs won'), ('average', 'Three-dart average, or pegs a hand')], default='share', max_length=8),
        ),
        migrations.AddField(
            model_name='season',
            name='fewest_own',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='season',
            name='knockouts_open_to',
            field=models.CharField(blank=True, choices=[('', 'Anyone'), ('played', 'Those who have played in the league'), ('signed', 'Those who signed before it began'), ('either', 'Those who have done either')], max_length=6),
        ),
        migrations.AddField(
            model_name='season',
            name='limited_game',
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name='season',
            name='most_borrowed',
            field=models.PositiveSmallIntegerField(default=0, help_text="In one match, from the other teams of a side's pub."),
        ),
        migrations.AddField(
            model_name='season',
            name='most_shared',
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='season',
            name='most_transfers',
            field=models.PositiveSmallIntegerField(blank=True, help_text='A player.', null=True),
        ),
        migrations.AddField(
            model_name='season',
            name='opponents_draw',
            field=models.BooleanField(default=False, help_text="Each draws the other's pairs."),
        ),
        migrations.AddField(
            model_name='season',
            name='pairs_in_order',
            field=models.BooleanField(default=False, help_text='1+2, 3+4, then 1+3, 2+4.'),
        ),
        migrations.AddField(
            model_name='season',
            name='shared_with',
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name='season',
            name='unseen_line_ups',
            field=models.BooleanField(default=True, help_text='Shown once both are in.'),
        ),
        migrations.AddField(
            model_name='competition',
            name='one_night',
            field=models.BooleanField(default=False, help_text='A cup played in one evening. Only its own pages list its ties.'),
        ),
        migrations.AddField(
            model_name='entrant',
            name='joined_on',
            field=models.DateField(blank=True, help_text='If there were fixtures by then.', null=True),
        ),
    ]
