import django.db.models.deletion
import django.utils.timezone
import league.common.tokens
import league.scorer.models
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('play', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='TableGame',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('players', models.JSONField(help_text='Names, by side.')),
                ('watch_key', models.CharField(default=league.scorer.models.new_watch_key, max_length=16, unique=True)),
                ('secret_hash', models.CharField(max_length=64, unique=True)),
                ('token', models.CharField(default=league.common.tokens.new_token, max_length=16)),
                ('started_from', models.CharField(help_text='A keyed hash of the address.', max_length=64)),
                ('started_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('touched_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('game', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='play.game')),
                ('next_game', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='scorer.tablegame')),
            ],
        ),
    ]
