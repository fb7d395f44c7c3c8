import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('clubs', '0002_meetings_badges_and_roles'),
        ('fixtures', '0001_initial'),
        ('seasons', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Book',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('currency', models.CharField(choices=[('GBP', 'Pounds (£)'), ('EUR', 'Euros (€)'), ('USD', 'US dollars ($)'), ('CAD', 'Canadian dollars ($)'), ('AUD', 'Australian dollars ($)'), ('NZD', 'New Zealand dollars ($)')], default='GBP', max_length=3)),
                ('how_to_pay', models.CharField(blank=True, max_length=500)),
                ('league', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='book', to='clubs.league')),
            ],
        ),
        migrations.CreateModel(
            name='Charge',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('entry', 'Entering the league'), ('cup', 'Entering a cup'), ('signing', 'Player signed'), ('transfer', 'Transfer'), ('match', 'Match played'), ('late', 'Late card'), ('unsigned', 'Unsigned card'), ('walkover', 'Walkover'), ('cancelled', 'Cancellation'), ('ineligible', 'Ineligible player'), ('meeting', 'Missed meeting')], max_length=10)),
                ('amount', models.PositiveIntegerField()),
                ('since', models.DateField(blank=True, help_text='Nothing earlier is charged.', null=True)),
                ('days', models.PositiveSmallIntegerField(default=0, help_text='Allowed for sending a card.')),
                ('apologies', models.PositiveSmallIntegerField(blank=True, help_text='How many excuse a team. Empty for any number.', null=True)),
                ('most', models.PositiveSmallIntegerField(blank=True, help_text='Missed meetings for which one team can be fined.', null=True)),
                ('competition', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='seasons.competition')),
                ('season', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='charges', to='seasons.season')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Attendance',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('mark', models.CharField(choices=[('present', 'Here'), ('apologies', 'Apologies'), ('absent', 'Absent')], max_length=10)),
                ('meeting', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='attendances', to='clubs.meeting')),
                ('season', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='attendances', to='seasons.season')),
                ('team', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='clubs.team')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('meeting', 'team'), name='marked_once')],
            },
        ),
        migrations.CreateModel(
            name='Line',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('fee', 'Fee'), ('fine', 'Fine'), ('waived', 'Fine waived'), ('credit', 'Let off'), ('prize', 'Prize'), ('payment', 'Payment'), ('paid-out', 'Paid out'), ('income', 'Other income'), ('door', 'Entry money'), ('spending', 'Spending'), ('opening', 'Opening balance'), ('banked', 'Cash paid into the bank'), ('drawn', 'Cash drawn from the bank')], max_length=10)),
                ('amount', models.IntegerField()),
                ('method', models.CharField(blank=True, choices=[('cash', 'Cash'), ('transfer', 'Transfer')], max_length=8)),
                ('date', models.DateField()),
                ('title', models.CharField(max_length=200)),
                ('note', models.CharField(blank=True, max_length=300)),
                ('automatic', models.BooleanField(default=False, help_text='It followed from what happened.')),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('token', models.UUIDField(blank=True, help_text='Of the form sent.', null=True, unique=True)),
                ('author', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('charge', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='money.charge')),
                ('competition', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='seasons.competition')),
                ('entrant', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='seasons.entrant')),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='lines', to='clubs.league')),
                ('match', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='fixtures.match')),
                ('meeting', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='clubs.meeting')),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='lines', to='clubs.player')),
                ('registration', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='seasons.registration')),
                ('reverses', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='reversal', to='money.line')),
                ('season', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='lines', to='seasons.season')),
                ('team', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='lines', to='clubs.team')),
            ],
            options={
                'ordering': ['id'],
                'constraints': [models.CheckConstraint(condition=models.Q(('team', None), ('player', None), _connector='OR'), name='one_payer')],
            },
        ),
        migrations.CreateModel(
            name='Prize',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('table', models.SlugField(blank=True, help_text='Empty for a cup.')),
                ('place', models.PositiveSmallIntegerField()),
                ('amount', models.PositiveIntegerField()),
                ('competition', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='prizes', to='seasons.competition')),
            ],
            options={
                'ordering': ['competition_id', 'table', 'place'],
                'constraints': [models.UniqueConstraint(fields=('competition', 'table', 'place'), name='one_prize')],
            },
        ),
    ]
