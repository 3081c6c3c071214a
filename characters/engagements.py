"""Who is in a running fight. Much cannot be done to them from outside it, so the pages do not offer it."""

from typing import NamedTuple, cast

from django.dispatch import Signal

from campaigns.models import Campaign
from rules.text import Message, msg


class Engagement(NamedTuple):
    fight: str
    url: str

    def excuse(self, name: str) -> Message:
        return msg("{name} is still fighting in “{fight}”.", name=name, fight=self.fight)


roll_call = Signal()
"""Sent with `campaign`. The app that runs fights answers with an `Engagement` for each fighter's local id."""


def engagements(campaign: Campaign) -> dict[str, Engagement]:
    answers = cast("list[tuple[object, dict[str, Engagement]]]", roll_call.send(Campaign, campaign=campaign))
    return {who: engagement for _receiver, answer in answers for who, engagement in answer.items()}
