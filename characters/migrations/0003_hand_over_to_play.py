"""These tables go to the `play` app, with their rows."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_awards_and_copies")]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AlterModelTable("Answer", "play_answer"),
                migrations.AlterModelTable("Call", "play_call"),
                migrations.AlterModelTable("Stash", "play_stash"),
            ],
            state_operations=[
                migrations.DeleteModel("Answer"),
                migrations.DeleteModel("Call"),
                migrations.DeleteModel("Stash"),
            ],
        )
    ]
