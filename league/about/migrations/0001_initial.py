import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('clubs', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Officer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('job', models.CharField(max_length=80)),
                ('name', models.CharField(max_length=80)),
                ('phone', models.CharField(blank=True, max_length=30)),
                ('phone_is_public', models.BooleanField(default=False)),
                ('email', models.EmailField(blank=True, max_length=254)),
                ('email_is_public', models.BooleanField(default=False)),
                ('place', models.PositiveSmallIntegerField(default=0)),
                ('erased', models.BooleanField(default=False, help_text='The name is a stand-in.')),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='officers', to='clubs.league')),
            ],
            options={
                'ordering': ['place', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Page',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=80)),
                ('slug', models.SlugField(max_length=90)),
                ('text', models.TextField(blank=True, max_length=50000, validators=[django.core.validators.MaxLengthValidator(50000)])),
                ('captains_only', models.BooleanField(default=False)),
                ('place', models.PositiveSmallIntegerField(default=0)),
                ('changed_on', models.DateField()),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pages', to='clubs.league')),
            ],
            options={
                'ordering': ['place', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Document',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=80)),
                ('captains_only', models.BooleanField(default=False)),
                ('added_on', models.DateField()),
                ('size', models.PositiveIntegerField(help_text='In bytes.')),
                ('pdf', models.BinaryField()),
                ('page', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='documents', to='about.page')),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.AddConstraint(
            model_name='page',
            constraint=models.UniqueConstraint(fields=('league', 'slug'), name='page_slug'),
        ),
    ]
