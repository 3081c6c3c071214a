from django.db import models
from django.utils import timezone


class Revision(models.Model):
    """What one person changed on a sheet at one time. As in the log, it gets its audience when it is written."""

    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="revisions")
    author = models.CharField(max_length=150, help_text="A name, which outlasts the seat.")
    lines = models.JSONField(help_text="Messages, put into words when read.")
    is_public = models.BooleanField(help_text="Whether players could read the sheet both before and after.")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.author}, {self.created}"
