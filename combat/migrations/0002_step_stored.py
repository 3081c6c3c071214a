from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0001_initial")]

    operations = [
        migrations.RenameField("step", "flow", "stored"),
        migrations.AlterField(
            "step", "stored", models.JSONField(help_text="The flow before it, in the fight's `deltas.Series`.")
        ),
    ]
