from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Undeleted


class Trouble(models.TextChoices):
    DOWN = "down", _("Discord cannot be reached. The posts wait, and will be tried again.")
    REFUSED = "refused", _("Discord refused the last post, which was skipped. Check the rules of the channel.")
    GONE = "gone", _("Discord no longer knows this webhook, so posting has stopped. Enter a new address.")


class Webhook(models.Model):
    """The row is the job: the log up to `cursor` has been posted, or waits in `outbox`."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    discord_id = models.CharField(max_length=20)
    token = models.CharField(max_length=200, help_text="A secret: whoever has it can post to the channel.")
    thread_id = models.CharField(max_length=20, blank=True, help_text="Of the channel's thread, if posts go to one.")
    language = models.CharField(_("language"), max_length=10, choices=settings.LANGUAGES)
    posts_turns = models.BooleanField(default=True)
    posts_log = models.BooleanField(default=False)
    cursor = models.BigIntegerField(default=0, help_text="The number of a log entry.")
    turns = models.JSONField(default=list, help_text="A mark for each turn or question that has been announced.")
    outbox = models.JSONField(default=list, help_text="Messages that are ready to go, the first first.")
    due = models.DateTimeField(default=timezone.now, help_text="Nothing is posted before then.")
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")
    trouble = models.CharField(max_length=10, choices=Trouble, blank=True)

    objects = Undeleted["Webhook"]()

    def __str__(self) -> str:
        return f"discord.com/api/webhooks/{self.discord_id}/…"
