import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('clubs', '0001_initial'),
        ('seasons', '0001_initial'),
        ('tables', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Winner',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField(help_text="The trophy's place on the list.")),
                ('title', models.CharField(max_length=300)),
                ('terms', models.CharField(blank=True, max_length=300)),
                ('is_runner_up', models.BooleanField(default=False)),
                ('figure', models.CharField(blank=True, max_length=80)),
                ('entrant', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='seasons.entrant')),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.player')),
                ('season', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='winners', to='seasons.season')),
            ],
            options={
                'ordering': ['number', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Trophy',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(help_text="A usual one's, if it replaces it.", max_length=300)),
                ('removed', models.BooleanField(default=False)),
                ('name', models.CharField(blank=True, help_text='If it has its own.', max_length=80)),
                ('kind', models.CharField(choices=[('table', 'Table'), ('cup', 'Cup'), ('player', 'Player')], max_length=6)),
                ('subject', models.CharField(help_text='The table, cup or figure.', max_length=90)),
                ('place', models.PositiveSmallIntegerField(default=1)),
                ('runner_up', models.BooleanField(default=False, help_text='The next place is named too.')),
                ('division', models.CharField(blank=True, help_text='If only one.', max_length=90)),
                ('overall', models.BooleanField(default=False, help_text='One for all the divisions together.')),
                ('discipline', models.CharField(blank=True, help_text='Empty for all.', max_length=80)),
                ('size', models.PositiveSmallIntegerField(blank=True, help_text='Players a side.', null=True)),
                ('least_games', models.PositiveSmallIntegerField(default=0)),
                ('with_cups', models.BooleanField(default=False)),
                ('season', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='trophies', to='seasons.season')),
            ],
            options={
                'verbose_name_plural': 'trophies',
                'ordering': ['id'],
                'constraints': [models.UniqueConstraint(fields=('season', 'key'), name='trophy_key')],
            },
        ),
    ]
