import uuid
from random import Random
from typing import Any, cast

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Picture, Seat
from characters.awards import models as awards  # noqa: F401 (so that Django finds them in this app)
from characters.builder import models as builder  # noqa: F401
from characters.history import models as history  # noqa: F401
from characters.travel import models as travel  # noqa: F401
from rules import sheet as sheets
from rules.orders import Orders
from rules.profile import Profile
from rules.schema import new_id
from rules.tally import Tally
from rules.text import sort_key


class Kind(models.TextChoices):
    PC = "pc", _("Player character")
    NPC = "npc", _("NPC")
    OBJECT = "object", _("Object")


class CharacterQuerySet(models.QuerySet["Character"]):
    def present(self) -> "CharacterQuerySet":
        return self.filter(deleted__isnull=True)

    def roster(self) -> "CharacterQuerySet":
        """Numbered copies belong to their fight, and stay out of the roster."""
        return self.present().filter(is_copy=False).order_by("sort_name", "id")

    def active(self) -> "CharacterQuerySet":
        return self.roster().filter(is_retired=False)

    def party(self) -> "CharacterQuerySet":
        return self.active().filter(kind=Kind.PC)

    def restorable_by(self, seat: Seat) -> "CharacterQuerySet":
        deleted = self.filter(campaign_id=seat.campaign_id, deleted__isnull=False, is_copy=False, has_departed=False)
        return deleted if seat.is_gm else deleted.filter(owner=seat)

    def visible_to(self, seat: Seat) -> "CharacterQuerySet":
        """Everybody reads the player characters. The other sheets are the GM's until shared, or their owner's."""
        own = models.Q(owner_id=seat.id)
        here = self.present().filter(campaign_id=seat.campaign_id)
        return here if seat.is_gm else here.filter(models.Q(kind=Kind.PC) | models.Q(is_shared=True) | own)


class Character(models.Model):
    """A `sheet` (what the player chose) and a `tally` (what play has used up). All else is derived from them."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    local_id = models.CharField(max_length=40, default=new_id, help_text="What stored JSON calls it.")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters", db_index=False)
    owner = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="characters")
    former_player = models.CharField(max_length=150, blank=True, help_text="Who played it when it was archived.")
    usual_pilot = models.CharField(max_length=40, blank=True, help_text="Of a machine: that character's `local_id`.")
    name = models.CharField(_("name"), max_length=80)
    sort_name = models.CharField(max_length=300, editable=False, help_text="Sorts and matches alike on every database.")
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    sheet = models.JSONField()
    sheet_at_first = models.JSONField(null=True, blank=True, help_text="A copy's, before any of its things moved.")
    tally = models.JSONField(default=dict)
    orders = models.JSONField(default=dict)
    is_copy = models.BooleanField(default=False)
    is_shared = models.BooleanField(default=False)
    is_retired = models.BooleanField(default=False, help_text="Out of the party and of new fights.")
    portrait = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="portrayed")
    created = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True, blank=True, help_text="The row stays, so that old fights still open.")
    has_departed = models.BooleanField(default=False, help_text="Deleted by travel, and so never to be restored.")

    objects = CharacterQuerySet.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["campaign", "local_id"], name="character_local_id"),)
        indexes = (models.Index(fields=["campaign", "sort_name"], name="roster_in_order"),)

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.call(self.name)
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.id])

    def call(self, name: str) -> None:
        """Set the name. Rows made in bulk need this, since they skip `save`."""
        self.name, self.sort_name = name, sort_key(name)[:300]

    def copy(self, name: str) -> "Character":
        """An unhurt and unlooted copy for one fight, not yet saved."""
        sheet = self.campaign.rulebook.copy_sheet(self.sheet_at_first or self.sheet, Random())
        copy = Character(campaign=self.campaign, kind=self.kind, sheet=sheet, orders=self.orders, is_copy=True)
        copy.owner_id, copy.portrait_id = self.owner_id, self.portrait_id
        copy.call(name)
        return copy

    @property
    def profile(self) -> Profile:
        return self.campaign.rulebook.profile(self.sheet, cast("sheets.Kind", self.kind))

    @property
    def spent(self) -> Tally:
        """A working copy of the tally."""
        return Tally.load(self.tally)

    @property
    def standing_orders(self) -> Orders:
        return Orders.load(self.orders)

    @property
    def is_public(self) -> bool:
        return self.kind == Kind.PC or self.is_shared

    def is_open_to(self, seat: Seat) -> bool:
        """As `visible_to` has it."""
        return seat.is_gm or self.is_public or self.owner_id == seat.id

    def obeys(self, seat: Seat) -> bool:
        """A player answers for their own characters, and a GM for anybody."""
        return seat.is_gm or (seat.plays and self.owner_id == seat.id)
