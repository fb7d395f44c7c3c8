import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="league",
            name="copy_offered_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="role",
            name="last_form",
            field=models.CharField(blank=True, editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="role",
            name="last_form_led_to",
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name="role",
            name="made_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="role",
            name="maker_unknown",
            field=models.BooleanField(default=False, help_text="Made before makers were kept."),
        ),
        migrations.AddField(
            model_name="role",
            name="in_doubt",
            field=models.BooleanField(default=False, help_text="A restore may have un-revoked it."),
        ),
        migrations.AddField(
            model_name="role",
            name="has_checked",
            field=models.BooleanField(default=False, help_text="The links that are in doubt."),
        ),
        migrations.AddField(
            model_name="player",
            name="former_names",
            field=models.JSONField(blank=True, default=list, help_text="Kept only to be erased."),
        ),
        migrations.AddField(
            model_name="player",
            name="photos_erased",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="contact_erased",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="uid",
            field=models.UUIDField(default=uuid.uuid4, editable=False),
        ),
    ]
