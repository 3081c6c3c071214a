import uuid
from typing import cast

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Seat
from rules.profile import Profile
from rules.sheet import Kind
from rules.steps import BuilderStep

LAST_STEP = "finish"


class DraftQuerySet(models.QuerySet["Draft"]):
    def unfinished(self) -> "DraftQuerySet":
        return self.filter(character__isnull=True).order_by("created", "id")


class Draft(models.Model):
    """A seat's unfinished sheet. Once finished it points to its character, so that finishing again makes no other."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="drafts")
    kind = models.CharField(max_length=10)
    name = models.CharField(max_length=80, blank=True)
    sheet = models.JSONField(default=dict)
    step = models.CharField(max_length=40, help_text="The key of the step at which the page opens.")
    rolls = models.JSONField(default=dict, help_text="How many times each step's dice have been rolled.")
    rolled = models.JSONField(default=dict, help_text="What the dice last put in the sheet.")
    character = models.OneToOneField("characters.Character", models.CASCADE, null=True, blank=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    objects = DraftQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("draft", args=[self.id])

    @property
    def profile(self) -> Profile:
        return self.seat.campaign.rulebook.profile(self.sheet, cast("Kind", self.kind))

    @property
    def steps(self) -> list[BuilderStep]:
        return [step for step in self.seat.campaign.rulebook.steps if step.applies(self.profile)]

    @property
    def published(self) -> dict[str, object]:
        return self.seat.campaign.rulebook.publish(self.sheet)
