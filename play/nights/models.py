import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.models import Campaign


class Night(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="nights")
    number = models.PositiveIntegerField()
    name = models.CharField(gettext_lazy("name"), max_length=80, blank=True)
    opened = models.DateTimeField(default=timezone.now)
    closed = models.DateTimeField(null=True, blank=True)
    recap = models.JSONField(default=list, blank=True, help_text="Lists of messages: a heading, then its lines.")
    award = models.ForeignKey("characters.Award", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ("-number",)
        constraints = (
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(closed=None), name="one_open_night"),
        )

    def __str__(self) -> str:
        return self.name or _("Game night %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.id])
