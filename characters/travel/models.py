import uuid

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Seat


class JourneyQuerySet(models.QuerySet["Journey"]):
    def bound_for(self, campaign: Campaign) -> "JourneyQuerySet":
        waiting = self.filter(destination=campaign, character__deleted__isnull=True).order_by("created", "id")
        return waiting.select_related("character__campaign", "destination", "asked_by__user")


class Journey(models.Model):
    """A request that a character travel to another campaign. Answering or withdrawing it deletes it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    character = models.OneToOneField("characters.Character", models.CASCADE, related_name="journey")
    destination = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    asked_by = models.ForeignKey(Seat, models.CASCADE, related_name="+", help_text="In the campaign that it leaves.")
    created = models.DateTimeField(default=timezone.now)

    objects = JourneyQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.character} → {self.destination}"
