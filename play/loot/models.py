from django.db import models

from campaigns.models import Campaign


class Stash(models.Model):
    """What the party owns in common. The row is made when something is first put in."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    lots = models.JSONField(default=list, blank=True, help_text="Each is a `rules.loot.Lot`.")

    def __str__(self) -> str:
        return str(self.campaign)
