import django.db.models.deletion
import league.common.tokens
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('clubs', '0001_initial'),
        ('cups', '0001_initial'),
        ('seasons', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Call',
            fields=[
                ('tie', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='call', serialize=False, to='cups.tie')),
                ('board', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('finished', models.PositiveIntegerField(default=0, help_text='Its place among the results.')),
                ('wish', models.CharField(blank=True, choices=[('next', 'Next'), ('held', 'Held')], max_length=4)),
                ('settled', models.BooleanField(default=False, help_text='The organiser gave the result.')),
                ('chalker', models.ForeignKey(blank=True, help_text='If chosen.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='seasons.entrant')),
            ],
        ),
        migrations.CreateModel(
            name='Night',
            fields=[
                ('cup', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='night', serialize=False, to='cups.cup')),
                ('kind', models.CharField(choices=[('singles', 'Singles'), ('pairs', 'Pairs'), ('blind-pairs', 'Blind pairs')], max_length=12)),
                ('date', models.DateField()),
                ('starts_at', models.TimeField(blank=True, null=True)),
                ('boards', models.PositiveSmallIntegerField(default=2)),
                ('closed_boards', models.JSONField(blank=True, default=list)),
                ('keep_apart', models.BooleanField(default=False, help_text='Team-mates, in the first round.')),
                ('token', models.CharField(default=league.common.tokens.new_token, editable=False, max_length=16)),
                ('uid', models.UUIDField(default=uuid.uuid4, editable=False)),
                ('revision', models.PositiveSmallIntegerField(default=0, editable=False)),
                ('link', models.UUIDField(default=uuid.uuid4, editable=False, help_text="The organiser's.")),
                ('codes', models.UUIDField(default=uuid.uuid4, editable=False, help_text="The boards'.")),
                ('started_from', models.CharField(blank=True, help_text='A keyed hash.', max_length=64)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('pub', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='clubs.pub')),
            ],
            options={
                'ordering': ['date', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Tap',
            fields=[
                ('id', models.UUIDField(primary_key=True, serialize=False)),
                ('night', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='taps', to='nights.night')),
            ],
        ),
        migrations.CreateModel(
            name='Arrival',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('pair', models.PositiveSmallIntegerField(default=0, help_text='Chosen partners share it.')),
                ('walk_in', models.BooleanField(default=False, help_text='The player was added at this door.')),
                ('name', models.CharField(blank=True, max_length=80)),
                ('partner_name', models.CharField(blank=True, max_length=80)),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.player')),
                ('night', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='arrivals', to='nights.night')),
            ],
            options={
                'ordering': ['id'],
                'constraints': [models.UniqueConstraint(fields=('night', 'player'), name='signs_in_once')],
            },
        ),
    ]
