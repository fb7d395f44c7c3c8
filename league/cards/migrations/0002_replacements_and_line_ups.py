import django.db.models.deletion
import league.common.tokens
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('access', '__first__'),
        ('cards', '0001_initial'),
        ('clubs', '0001_initial'),
        ('fixtures', '0001_initial'),
        ('seasons', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='card',
            name='played_at',
            field=models.ForeignKey(blank=True, help_text='A former pub, kept in case emptying the card is undone.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='clubs.pub'),
        ),
        migrations.AddField(
            model_name='card',
            name='moved_from',
            field=models.JSONField(blank=True, help_text="The match's dates till then.", null=True),
        ),
        migrations.AddField(
            model_name='card',
            name='played_on',
            field=models.DateField(blank=True, help_text="If not the match's own date.", null=True),
        ),
        migrations.AddField(
            model_name='rewrite',
            name='signed',
            field=models.JSONField(blank=True, help_text='How the card was signed before.', null=True),
        ),
        migrations.AddField(
            model_name='signature',
            name='cancelled',
            field=models.BooleanField(default=False, help_text='It is only history now.'),
        ),
        migrations.AlterField(
            model_name='signature',
            name='kind',
            field=models.CharField(choices=[('sent', 'sent the card'), ('changed', 'changed the card after sending it'), ('confirmed', 'confirmed the card'), ('disputed', 'disputed the card'), ('matched', 'agreed to the other side’s score'), ('withdrawn', 'withdrew their dispute'), ('settled', 'settled the card'), ('restored', 'put the card back as it had been signed')], max_length=10),
        ),
        migrations.CreateModel(
            name='Replacement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.PositiveSmallIntegerField(choices=[(0, 'Home'), (1, 'Away')], help_text='Who is told.')),
                ('entries_before', models.PositiveIntegerField(default=0)),
                ('aside', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='cards.aside')),
                ('author', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('card', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='replacements', to='cards.card')),
                ('line', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='cards.cardgame')),
                ('naming', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='cards.naming')),
                ('rewrite', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='cards.rewrite')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.RenameField(
            model_name='card',
            old_name='standing',
            new_name='status',
        ),
        migrations.AlterField(
            model_name='rewrite',
            name='kind',
            field=models.CharField(choices=[('drawn', 'The order was drawn at random'), ('cleared', 'The card was cleared'), ('moved-out', 'The card was moved to'), ('moved-in', 'The card was moved here from'), ('put-back', 'The card was put back as it had been'), ('forfeit', 'A forfeit was recorded'), ('unforfeit', 'A forfeit was undone')], max_length=10),
        ),
        migrations.AddField(
            model_name='cardgame',
            name='hidden',
            field=models.BooleanField(default=False, help_text='Its line-ups are secret as yet.'),
        ),
        migrations.AddField(
            model_name='cardgame',
            name='skipped',
            field=models.JSONField(blank=True, default=list, help_text='Each side and seat left empty.'),
        ),
        migrations.CreateModel(
            name='SquadLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=league.common.tokens.new_token, editable=False, max_length=16, unique=True)),
                ('made_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('team', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='squad_link', to='clubs.team')),
            ],
        ),
        migrations.CreateModel(
            name='Answer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('reply', models.CharField(choices=[('yes', 'Yes'), ('no', 'No'), ('maybe', 'Maybe')], max_length=5)),
                ('night', models.DateField(help_text="The match's date when they answered. A new one asks again.")),
                ('match', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='answers', to='fixtures.match')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.player')),
                ('team', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.team')),
            ],
            options={
                'ordering': ['id'],
                'constraints': [models.UniqueConstraint(fields=('match', 'team', 'player'), name='one_answer_each')],
            },
        ),
        migrations.CreateModel(
            name='Pick',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.PositiveSmallIntegerField(choices=[(0, 'Home'), (1, 'Away')])),
                ('own', models.BooleanField(help_text='By that side. The opponents keep a list apart.')),
                ('card', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='picks', to='cards.card')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.player')),
            ],
            options={
                'ordering': ['id'],
                'constraints': [models.UniqueConstraint(fields=('card', 'side', 'own', 'player'), name='picked_once')],
            },
        ),
        migrations.AddField(
            model_name='card',
            name='forfeited',
            field=models.BooleanField(default=False, help_text='Played, but lost as a walkover is.'),
        ),
        migrations.AddField(
            model_name='signature',
            name='before',
            field=models.JSONField(blank=True, help_text='The confirmed card, if changed.', null=True),
        ),
        migrations.AddField(
            model_name='card',
            name='line_ups_passed',
            field=models.BooleanField(default=False, help_text='Sent, and broke no rule.'),
        ),
        migrations.CreateModel(
            name='PlayerGame',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('discipline', models.TextField()),
                ('size', models.PositiveSmallIntegerField(help_text='Players a side.')),
                ('won', models.PositiveIntegerField(default=0)),
                ('drawn', models.PositiveIntegerField(default=0)),
                ('legs', models.PositiveIntegerField(default=0, help_text='Won, and not given as a start.')),
                ('maximums', models.PositiveIntegerField(default=0)),
                ('ton_forties', models.PositiveIntegerField(default=0, help_text='Visits of 140 to 179.')),
                ('tons', models.PositiveIntegerField(default=0, help_text='Visits of 100 to 139.')),
                ('high_finishes', models.PositiveIntegerField(default=0, help_text='Of 100 or more.')),
                ('best_finish', models.PositiveIntegerField(default=0)),
                ('chalked_games', models.PositiveIntegerField(default=0, help_text='1 if the next two are known.')),
                ('scored', models.PositiveIntegerField(default=0)),
                ('darts', models.PositiveIntegerField(default=0)),
                ('games_with_hands', models.PositiveIntegerField(default=0, help_text='Likewise.')),
                ('chip_outs', models.PositiveIntegerField(default=0)),
                ('blocks_won', models.PositiveIntegerField(default=0)),
                ('pegged_games', models.PositiveIntegerField(default=0, help_text='1 if the rest are known.')),
                ('pegged_hands', models.PositiveIntegerField(default=0)),
                ('pegs', models.PositiveIntegerField(default=0)),
                ('eights', models.PositiveIntegerField(default=0)),
                ('card', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='player_games', to='cards.card')),
                ('entrant', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='seasons.entrant')),
                ('partner', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.player')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.player')),
            ],
            options={
                'indexes': [models.Index(fields=['entrant', 'discipline', 'player', 'size', 'partner', 'card', 'won', 'maximums', 'best_finish', 'eights'], name='player_totals')],
            },
        ),
    ]
