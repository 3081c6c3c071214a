import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign


class Status(models.TextChoices):
    QUEUED = "queued", _("Waiting")
    RUNNING = "running", _("Paying")
    DONE = "done", _("Paid")
    REVERSING = "reversing", _("Taking back")
    REVERSED = "reversed", _("Taken back")
    FAILED = "failed", _("Stopped")


UNDER_WAY = (Status.QUEUED, Status.RUNNING, Status.REVERSING)


class AwardQuerySet(models.QuerySet["Award"]):
    def given_here(self) -> "AwardQuerySet":
        return self.filter(origin="")

    def standing_for(self, scene: str) -> "AwardQuerySet":
        """Those for one fight that have not been taken back."""
        return self.filter(scene=scene, is_backwards=False) if scene else self.none()


class Award(models.Model):
    """The row is the job: its first `paid` grants are on the sheets, and the others are not."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="awards", db_index=False)
    key = models.UUIDField(help_text="The key of the request that made it.")
    reason = models.CharField(_("reason"), max_length=200)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    is_backwards = models.BooleanField(default=False, help_text="Whether a GM has asked to take it back.")
    to_level = models.PositiveSmallIntegerField(null=True, blank=True, help_text="If set, it sets NPCs to this level.")
    total = models.PositiveIntegerField()
    paid = models.PositiveIntegerField(default=0)
    levelled = models.PositiveIntegerField(default=0, help_text="How many changed level, in the present direction.")
    scene = models.CharField(max_length=40, blank=True, help_text="The `scene` of the fight that it pays for, if any.")
    origin = models.CharField(max_length=80, blank=True, help_text="The campaign from which a traveller brought it.")
    created = models.DateTimeField(default=timezone.now)

    objects = AwardQuerySet.as_manager()

    class Meta:
        ordering = ("-created", "id")
        constraints = (models.UniqueConstraint(fields=["campaign", "key"], name="one_award_a_key"),)

    def __str__(self) -> str:
        return self.reason

    @property
    def done(self) -> int:
        """The grants that need no more work."""
        return self.total - self.paid if self.is_backwards else self.paid

    @property
    def is_under_way(self) -> bool:
        return self.status in UNDER_WAY


class Grant(models.Model):
    """One character's part of an award, and what its latest payment or reversal did."""

    award = models.ForeignKey(Award, models.CASCADE, related_name="grants", db_index=False)
    number = models.PositiveIntegerField(help_text="Its place in the award, from 0.")
    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="grants")
    xp = models.BigIntegerField(help_text="Where a level is set, the XP that this added or took away.")
    note = models.TextField(blank=True, help_text="The deeds that it pays for.")
    is_seen = models.BooleanField(default=False, help_text="Whether the card of its new levels has been dismissed.")
    is_kept = models.BooleanField(default=False, help_text="Its earner had travelled, so it was not taken back.")
    level_before = models.PositiveSmallIntegerField(null=True, blank=True)
    level = models.PositiveSmallIntegerField(null=True, blank=True)
    hit_dice = models.JSONField(default=list, help_text="The level, formula, faces and total of each die.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["award", "number"], name="grants_in_order"),)

    def __str__(self) -> str:
        return f"{self.character}: {self.xp}"

    @property
    def levels_gained(self) -> int:
        return (self.level or 0) - (self.level_before or 0)

    @property
    def is_paid(self) -> bool:
        return self.is_kept or self.number < self.award.paid


class Deed(models.Model):
    """XP that a GM has jotted against a name, and not yet paid."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="deeds")
    key = models.UUIDField(help_text="The key of the request that made it.")
    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="deeds")
    reason = models.CharField(_("reason"), max_length=200)
    xp = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("created", "id")

    def __str__(self) -> str:
        return self.reason
