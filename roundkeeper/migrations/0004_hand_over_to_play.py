"""These tables go to the `play` app, with their rows."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("roundkeeper", "0003_departure")]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AlterModelTable("Night", "play_night"),
                migrations.AlterModelTable("Webhook", "play_webhook"),
            ],
            state_operations=[migrations.DeleteModel("Night"), migrations.DeleteModel("Webhook")],
        )
    ]
