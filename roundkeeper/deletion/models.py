from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Role, Undeleted

TIME_TO_COME_BACK = timedelta(minutes=15)


class Departure(models.Model):
    """The seat that somebody has just given up, kept so that they can take it back."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.CharField(max_length=10, choices=Role)
    characters = models.JSONField(help_text="The local ids of those that the seat owned.")
    created = models.DateTimeField(default=timezone.now)

    objects = Undeleted["Departure"]()

    def __str__(self) -> str:
        return str(self.user)
