from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("cards", "0003_stored_nights_and_disputes")]

    operations = [migrations.RenameField("card", "standing", "status")]
