from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('seasons', '0002_dated_adjustments'),
    ]

    operations = [
        migrations.AddField(
            model_name='entrant',
            name='told_apart_by',
            field=models.CharField(blank=True, help_text='Such as its team, if another entrant has its name.', max_length=100),
        ),
    ]
