import uuid

from django.db import models
from django.utils import timezone

from rules.forecast import Outlook, best_count

USUAL_RUNS, MOST_RUNS = 1000, 10_000
RUNS_FOR_EACH_COUNT = 300
USUAL_MARGIN = 0.03
HIGHEST_SEED = 2**31 - 1


class Progress(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    CANCELLED = "cancelled"
    FAILED = "failed"


UNDER_WAY = (Progress.QUEUED, Progress.RUNNING)


class Forecast(models.Model):
    """The job and its result. With a `foe` it is a search, which plays its `runs` for each count that it tries."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    encounter = models.ForeignKey("combat.Encounter", models.CASCADE, related_name="forecasts")
    version = models.PositiveIntegerField(help_text="Of the encounter, when the snapshot was taken.")
    status = models.CharField(max_length=10, choices=Progress, default=Progress.QUEUED, db_index=True)
    runs = models.PositiveIntegerField()
    margin = models.FloatField(null=True, blank=True, help_text="If set, it stops as soon as it is this sure.")
    seed = models.PositiveIntegerField()
    snapshot = models.JSONField(help_text="The table to play from. It is emptied when the job stops.")
    sides = models.JSONField(help_text="In the order of their colours.")
    heroes = models.JSONField(help_text="The id and the name of each.")
    untouchable = models.JSONField(help_text="The names of those whom nobody can hurt.")
    counts = models.JSONField(default=dict, help_text="What the runs so far have come to.")
    played = models.PositiveIntegerField(default=0)
    batch = models.PositiveIntegerField(help_text="How many runs to play next.")
    foe = models.JSONField(default=dict, help_text="Its name, kind and sheet, its `entrant`, and the `most` that fit.")
    risk = models.FloatField(null=True, blank=True, help_text="The wanted share of fights in which a hero falls.")
    trying = models.PositiveIntegerField(null=True, blank=True, help_text="The count of foes that is being played.")
    tried = models.JSONField(default=list, help_text="Each count that has been played, with its risk.")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("-created",)

    def __str__(self) -> str:
        return f"{self.encounter} {self.status}"

    @property
    def is_under_way(self) -> bool:
        return self.status in UNDER_WAY

    @property
    def outlook(self) -> Outlook | None:
        return Outlook(self.counts) if self.counts else None

    @property
    def runs_to_go(self) -> int:
        left, outlook = self.runs - self.played, self.outlook
        return min(left, outlook.runs_to_go(self.margin)) if outlook and self.margin else left

    @property
    def answer(self) -> int | None:
        """The count of foes that a finished search came to."""
        if self.risk is None or self.status != Progress.DONE:
            return None
        return best_count(dict(self.tried), self.risk)

    def stop(self, status: Progress) -> None:
        self.status, self.snapshot, self.trying = status, {}, None
