import uuid
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models import Seat
from rules.text import fold, sort_key

LONGEST_TITLE = 120
LONGEST_TEXT = 50_000


class Audience(models.TextChoices):
    GM = "gm", _("The GM alone")
    SOME = "some", _("The GM and some players")
    ALL = "all", _("The whole table")


class PageQuerySet(models.QuerySet["Page"]):
    def visible_to(self, seat: Seat) -> "PageQuerySet":
        here = self.filter(campaign_id=seat.campaign_id).order_by("sort_title", "created")
        if seat.is_gm:
            return here
        chosen = models.Q(audience=Audience.SOME, id__in=seat.pages.values("id"))
        return here.filter(models.Q(audience=Audience.ALL) | chosen)

    def found_by(self, seat: Seat, query: str) -> "PageQuerySet":
        """Those that hold every word, whatever its case and accents. Only a GM searches the secret parts."""
        pages = self.visible_to(seat)
        for word in fold(query[:LONGEST_TITLE].replace("\0", "")).split():
            holds = models.Q(words__contains=word)
            pages = pages.filter(holds | models.Q(secret_words__contains=word) if seat.is_gm else holds)
        return pages


class Page(models.Model):
    """Titles may repeat, since refusing one would betray a page that its writer may not see."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="pages")
    title = models.CharField(max_length=LONGEST_TITLE)
    text = models.TextField(blank=True, max_length=LONGEST_TEXT)
    secret = models.TextField(blank=True, max_length=LONGEST_TEXT)
    audience = models.CharField(max_length=4, choices=Audience, default=Audience.ALL)
    readers = models.ManyToManyField("campaigns.Seat", blank=True, related_name="pages")
    author = models.ForeignKey("campaigns.Seat", models.SET_NULL, null=True, blank=True, related_name="+")
    author_name = models.CharField(max_length=150, blank=True)
    version = models.PositiveIntegerField(default=1, editable=False, help_text="Counts what players can notice.")
    secret_version = models.PositiveIntegerField(default=0, editable=False)
    sort_title = models.TextField(editable=False)
    words = models.TextField(editable=False, help_text="Matches alike on every database.")
    secret_words = models.TextField(editable=False)
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)

    objects = PageQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def save(self, **options: Any) -> None:
        self.index()
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("page", args=[self.id])

    def index(self) -> None:
        """Rows made in bulk need this, since they skip `save`."""
        self.sort_title = sort_key(self.title)
        self.words, self.secret_words = fold(f"{self.title} {self.text}"), fold(self.secret)

    def version_for(self, seat: Seat) -> int:
        """A change to the secret part neither shows to a player nor stands in the way of their save."""
        return self.version + self.secret_version if seat.is_gm else self.version

    def obeys(self, seat: Seat) -> bool:
        """Whether the seat chooses who reads the page, and may delete it."""
        return seat.is_gm or (seat.plays and self.author_id == seat.id)

    @property
    def gallery(self) -> "models.QuerySet[Illustration]":
        return self.illustrations.exclude(picture=None).order_by("created")


class FormerName(models.Model):
    """A name that a page or a character has given up, and by which links still find it."""

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="+")
    name = models.TextField(blank=True, help_text="As it is sorted.")
    page = models.ForeignKey(Page, models.CASCADE, null=True, blank=True, related_name="+")
    character = models.CharField(max_length=40, blank=True, help_text="Its local id.")

    def __str__(self) -> str:
        return self.name


class Illustration(models.Model):
    """A picture on a page. It has no `picture` if the file was lost before the campaign was archived."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    page = models.ForeignKey(Page, models.CASCADE, related_name="illustrations")
    picture = models.ForeignKey("campaigns.Picture", models.CASCADE, null=True, blank=True, related_name="illustrated")
    caption = models.CharField(max_length=LONGEST_TITLE, blank=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.caption

    def get_absolute_url(self) -> str:
        return reverse("illustration", args=[self.id])


class Showing(models.Model):
    """What the GM last put on everybody's screen: a page, or one of its pictures."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.OneToOneField("campaigns.Campaign", models.CASCADE, related_name="+")
    page = models.ForeignKey(Page, models.CASCADE, related_name="+")
    illustration = models.ForeignKey(Illustration, models.CASCADE, null=True, blank=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.page)
