from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('play', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='start',
            field=models.JSONField(blank=True, default=dict, help_text='Who goes first; any handicap.'),
        ),
    ]
