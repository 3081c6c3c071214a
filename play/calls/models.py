import uuid

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Seat
from rules.dice import Roll, Sum, Term, parse
from rules.profile import Check
from rules.text import Message, msg, named, signed


class CallQuerySet(models.QuerySet["Call"]):
    def visible_to(self, seat: Seat) -> "CallQuerySet":
        here = self.filter(campaign_id=seat.campaign_id).order_by("created", "id")
        return here if seat.is_gm else here.filter(is_secret=False)


class Call(models.Model):
    """A skill or a save that a GM asks of several characters. Once it is put away, only its log entry is left."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="calls")
    key = models.UUIDField(help_text="The key of the request that made it.")
    name = models.CharField(max_length=80, help_text="Of the skill or the save.")
    save_key = models.CharField(max_length=80, blank=True, help_text="Blank for a skill.")
    modifier = models.SmallIntegerField(default=0)
    target = models.PositiveSmallIntegerField(null=True, blank=True, help_text="In place of a save's usual one.")
    is_secret = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    finished = models.DateTimeField(null=True, blank=True)

    objects = CallQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def label(self) -> Message:
        label = msg("Save: {name}", name=named(self.name)) if self.save_key else named(self.name)
        return msg("{check} at {modifier}", check=label, modifier=signed(self.modifier)) if self.modifier else label

    def as_check(self, faces: list[int] | None = None) -> Check:
        subject = {"save": self.save_key, "target": self.target} if self.save_key else {"skill": self.name}
        return Check.read({**subject, "modifier": self.modifier, "dice": {"check": faces} if faces else {}})


class Result(models.TextChoices):
    WAITING = "waiting"
    SUCCESS = "success"
    FAILURE = "failure"
    UNSKILLED = "unskilled"
    UNANSWERED = "unanswered"


class AnswerQuerySet(models.QuerySet["Answer"]):
    def waiting(self) -> "AnswerQuerySet":
        return self.filter(result=Result.WAITING, character__deleted__isnull=True)


class Answer(models.Model):
    """One character's part in a call. Its figures are 0 until it is rolled."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="answers", db_index=False)
    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="answers")
    result = models.CharField(max_length=10, choices=Result, default=Result.WAITING)
    sides = models.PositiveSmallIntegerField(default=0)
    face = models.PositiveSmallIntegerField(default=0)
    total = models.IntegerField(default=0)
    target = models.IntegerField(default=0)
    is_typed = models.BooleanField(default=False)

    objects = AnswerQuerySet.as_manager()

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=["call", "character"], name="one_answer_a_character"),)

    def __str__(self) -> str:
        return f"{self.character}: {self.result}"

    @property
    def roll(self) -> Roll | None:
        if self.result not in (Result.SUCCESS, Result.FAILURE):
            return None
        bonus = Sum(Term(msg("bonus"), self.total - self.face))
        return Roll(parse(f"1d{self.sides}"), [self.face], typed=self.is_typed, bonus=bonus, total=self.total)

    @property
    def verdict(self) -> Message:
        figures = {"total": self.total, "target": self.target}
        verdicts: dict[str, Message] = {
            Result.WAITING: msg("Has yet to roll"),
            Result.SUCCESS: msg("Succeeds, {total} against {target}", **figures),
            Result.FAILURE: msg("Fails, {total} against {target}", **figures),
            Result.UNSKILLED: msg("Does not have this skill"),
            Result.UNANSWERED: msg("Did not roll"),
        }
        return verdicts[self.result]
