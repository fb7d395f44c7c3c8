import django.db.models.deletion
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    """SetUp takes over a table that the office's migration has renamed."""

    dependencies = [
        ('access', '__first__'),
        ('clubs', '0001_initial'),
        ('office', '0002_division_drafts_and_moved_models'),
    ]

    operations = [
        migrations.AddField(
            model_name='league',
            name='copy_offered_at',
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name='role',
            name='last_form',
            field=models.CharField(blank=True, editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name='role',
            name='last_form_led_to',
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name='role',
            name='made_by',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='role',
            name='maker_unknown',
            field=models.BooleanField(default=False, help_text='Made before makers were kept.'),
        ),
        migrations.AddField(
            model_name='role',
            name='in_doubt',
            field=models.BooleanField(default=False, help_text='A restore may have un-revoked it.'),
        ),
        migrations.AddField(
            model_name='role',
            name='has_checked',
            field=models.BooleanField(default=False, help_text='The links that are in doubt.'),
        ),
        migrations.AddField(
            model_name='player',
            name='former_names',
            field=models.JSONField(blank=True, default=list, help_text='Kept only to be erased.'),
        ),
        migrations.AddField(
            model_name='player',
            name='photos_erased',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='player',
            name='contact_erased',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='player',
            name='uid',
            field=models.UUIDField(default=uuid.uuid4, editable=False),
        ),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name='SetUp',
                    fields=[
                        ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                        ('format_chosen', models.BooleanField(default=False)),
                        ('league', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='set_up', to='clubs.league')),
                    ],
                ),
            ],
        ),
        migrations.AddField(
            model_name='league',
            name='listed',
            field=models.BooleanField(default=True, editable=False),
        ),
        migrations.AddField(
            model_name='team',
            name='contact_name',
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name='role',
            name='is_treasurer',
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name='Meeting',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('meeting', 'Meeting'), ('presentation', 'Presentation'), ('other', 'Something else')], default='meeting', max_length=12)),
                ('title', models.CharField(max_length=80)),
                ('date', models.DateField()),
                ('starts_at', models.TimeField(blank=True, null=True)),
                ('note', models.CharField(blank=True, max_length=200)),
                ('uid', models.UUIDField(default=uuid.uuid4, editable=False)),
                ('revision', models.PositiveSmallIntegerField(default=0, editable=False)),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='meetings', to='clubs.league')),
                ('pub', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='clubs.pub')),
            ],
            options={
                'ordering': ['date', 'id'],
            },
        ),
        migrations.AddField(
            model_name='league',
            name='badge_version',
            field=models.CharField(blank=True, editable=False, max_length=16),
        ),
        migrations.CreateModel(
            name='Badge',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('png', models.BinaryField()),
                ('league', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='badge', to='clubs.league')),
            ],
        ),
    ]
