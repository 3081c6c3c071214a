from typing import Any

from django.db import migrations

from combat.deltas import Series


def shorten(apps: Any, _editor: object) -> None:
    """Each fight's steps are written anew, so that they fill the database's pages and free the rest."""
    steps = apps.get_model("combat", "Step").objects
    for fight in apps.get_model("combat", "Encounter").objects.values_list("id", flat=True):
        own, series = list(steps.filter(encounter=fight).order_by("number")), Series()
        for step in own:
            step.stored = series.write(step.stored)
        steps.filter(encounter=fight).delete()
        steps.bulk_create(own, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("combat", "0002_step_stored")]

    operations = [migrations.RunPython(shorten)]
