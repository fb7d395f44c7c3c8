import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('cards', '0001_initial'),
        ('clubs', '0001_initial'),
        ('fixtures', '0001_initial'),
        ('seasons', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Demo',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('league', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='clubs.league')),
            ],
        ),
        migrations.CreateModel(
            name='Merge',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('duplicate', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.player')),
                ('entrants', models.ManyToManyField(related_name='+', to='seasons.entrant')),
                ('games', models.ManyToManyField(related_name='+', to='cards.cardgame')),
                ('kept', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='merges', to='clubs.player')),
                ('named', models.ManyToManyField(related_name='+', to='cards.naming')),
                ('replaced', models.ManyToManyField(related_name='+', to='cards.naming')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='FormerRegistration',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('of_duplicate', models.BooleanField()),
                ('signed_on', models.DateField(blank=True, null=True)),
                ('left_on', models.DateField(blank=True, null=True)),
                ('approved', models.BooleanField()),
                ('season', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='seasons.season')),
                ('team', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.team')),
                ('merge', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='registrations', to='office.merge')),
            ],
        ),
        migrations.CreateModel(
            name='Proposal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('date', models.DateField(blank=True, null=True)),
                ('revision', models.PositiveSmallIntegerField(help_text="The match's, when this was asked.")),
                ('declined', models.BooleanField(default=False)),
                ('match', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='proposal', to='fixtures.match')),
                ('team', models.ForeignKey(help_text='Who is asking.', on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.team')),
            ],
        ),
        migrations.CreateModel(
            name='RulesDraft',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rulebook_data', models.JSONField()),
                ('season', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='rules_draft', to='seasons.season')),
            ],
        ),
        migrations.CreateModel(
            name='SetUp',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('format_chosen', models.BooleanField(default=False)),
                ('league', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='set_up', to='clubs.league')),
            ],
        ),
        migrations.CreateModel(
            name='Withdrawal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('treatment', models.CharField(choices=[('expunge', 'Strike out all their results'), ('walkovers', 'Results stand, and the rest are walkovers'), ('halves', 'Only completed halves stand')], max_length=10)),
                ('conceded', models.ManyToManyField(blank=True, related_name='conceded_by', to='fixtures.match')),
                ('entrant', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='withdrawal', to='seasons.entrant')),
                ('struck_out', models.ManyToManyField(blank=True, related_name='struck_out_by', to='fixtures.match')),
            ],
        ),
        migrations.CreateModel(
            name='Reminder',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sent_on', models.DateField()),
                ('match', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reminders', to='fixtures.match')),
                ('team', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.team')),
            ],
            options={
                'ordering': ['id'],
                'constraints': [models.UniqueConstraint(fields=('match', 'team', 'sent_on'), name='one_reminder_a_day')],
            },
        ),
        migrations.CreateModel(
            name='TwoPeople',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('newer', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.player')),
                ('older', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.player')),
            ],
            options={
                'verbose_name_plural': 'pairs of people',
                'constraints': [models.UniqueConstraint(fields=('older', 'newer'), name='told_apart_once')],
            },
        ),
    ]
