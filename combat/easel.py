"""Draws a fight for those who watch it, each as their seat is now."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.urls import set_script_prefix
from django.utils import timezone, translation

from accounts.language import measure_for
from accounts.models import User
from accounts.prepared import Prepared
from accounts.sessions import lasting
from campaigns.access import onlooker
from campaigns.models import Seat
from combat.models import Encounter
from combat.page import TablePage
from combat.pieces import Drawing
from combat.sitting import Sitting
from combat.stage import Stage

NOTHING = Drawing(0, "", [])
"""For a seat that may not see the table, or when it could not be drawn. The page then asks for it, and learns why."""


@Prepared
def _fights(campaign_id: UUID, encounter_id: UUID) -> QuerySet[Encounter]:
    return Encounter.objects.select_related("campaign").filter(campaign_id=campaign_id, id=encounter_id)


@dataclass(frozen=True)
class Reader:
    """Who opened a socket, as they were then. With a `session`, they read only for as long as that lasts."""

    seat: Seat
    session: str | None
    is_screen: bool
    language: str
    script_prefix: str

    def is_still(self, seat: Seat | None, sessions: set[str]) -> bool:
        then = self.seat
        is_same = seat and (seat.user_id, seat.role, seat.user.password) == (
            then.user_id,
            then.role,
            then.user.password,
        )
        return bool(seat and is_same and seat.user.may_enter and (self.session is None or self.session in sessions))

    def attend(self, user: User) -> None:
        """Put their language, units and addresses in force, as a request of theirs would."""
        set_script_prefix(self.script_prefix)
        translation.activate(self.language)
        measure_for(user)


def lasting_sessions(readers: list[Reader]) -> set[str]:
    keys = list({reader.session for reader in readers if reader.session})
    return {session.pk for session in lasting(keys, timezone.now())}


class Easel:
    """For one moment of a fight. With no `sitting`, it lays one from the database."""

    def __init__(self, campaign_id: UUID, encounter_id: UUID, sitting: Sitting | None, readers: list[Reader]) -> None:
        self.campaign_id, self.encounter_id, self.sitting, self.readers = campaign_id, encounter_id, sitting, readers
        self._drawn: dict[Any, Drawing] = {}

    @cached_property
    def stage(self) -> Stage | None:
        sitting = self.sitting or next(map(Sitting, _fights(self.campaign_id, self.encounter_id)), None)
        return Stage(sitting) if sitting else None

    @cached_property
    def sessions(self) -> set[str]:
        return lasting_sessions(self.readers)

    @property
    def topics(self) -> list[str]:
        return self.stage.encounter.table_topics if self.stage else []

    def draw(self, readers: list[Reader]) -> list[Drawing]:
        """It leaves the last reader's language and prefix in force."""
        return [self._draw(self.stage, reader) if self.stage else NOTHING for reader in readers]

    def _draw(self, stage: Stage, reader: Reader) -> Drawing:
        seat = onlooker(reader.seat) if reader.is_screen else reader.seat
        if not (
            stage.encounter.is_visible_to(seat) and reader.is_still(stage.seats.get(reader.seat.id), self.sessions)
        ):
            return NOTHING
        reader.attend(stage.seats[reader.seat.id].user)
        page = TablePage(stage.sitting, seat, stage)
        key = (page.style, reader.is_screen, seat.plays and seat.id, id(stage.log(seat)))
        if key not in self._drawn:
            self._drawn[key] = page.draw(on_screen=reader.is_screen)
        return self._drawn[key]
