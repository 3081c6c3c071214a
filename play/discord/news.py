"""What a campaign has to tell its channel: only what a spectator could read at the table."""

import textwrap
from collections.abc import Iterable, Iterator

from django.utils import translation

from campaigns import log
from campaigns.models import Campaign
from campaigns.words import say
from combat.models import Status
from combat.sitting import Sitting
from play.discord.models import Webhook
from play.markdown import escape
from rules import text
from rules.fight.seeing import see
from rules.fight.viewer import Viewer
from rules.text import Message, Param, msg

MOST_CHARACTERS = 2000
ENTRIES_AT_ONCE = 100


def gather(webhook: Webhook) -> None:
    """Move what is new into the outbox, without saving. A turn waits until the log before it has gone."""
    lines: list[Param] = []
    if webhook.posts_log:
        unsent = log.public(webhook.campaign).filter(number__gt=webhook.cursor, undone=False).order_by("number")
        for number, story in unsent.values_list("number", "public_story")[:ENTRIES_AT_ONCE]:
            assert story is not None
            lines.append(text.load(story["headline"]))
            webhook.cursor = number
    if webhook.posts_turns and len(lines) < ENTRIES_AT_ONCE:
        turns = dict(_turns(webhook.campaign))
        lines += [line for mark, line in turns.items() if mark not in webhook.turns]
        webhook.turns = list(turns)
    with translation.override(webhook.language):
        webhook.outbox = pack(say(line) for line in lines)


def _turns(campaign: Campaign) -> Iterator[tuple[str, Message]]:
    for fight in campaign.encounters.filter(status=Status.RUNNING).order_by("created"):
        table = see(Sitting(fight).table, Viewer())
        if table.turn:
            line = msg("{fight}: {name} has the turn.", fight=fight.name, name=table.turn.name)
            yield f"{fight.id} {table.round} {table.lap} {table.turn.id}", line
        for prompt in table.prompts:
            if prompt.fighter and prompt.kind != "act":
                line = msg("{fight}: {name} must answer an attack.", fight=fight.name, name=prompt.fighter.name)
                yield f"{fight.id} {prompt.id}", line


def pack(lines: Iterable[str]) -> list[str]:
    """As few messages as Discord's limit allows."""
    messages: list[str] = []
    for line in lines:
        # A character counts for two at most: escaped, or as an emoji is in UTF-16.
        for piece in map(escape, textwrap.wrap(line, MOST_CHARACTERS // 2, break_on_hyphens=False)):
            if messages and len(f"{messages[-1]}\n{piece}".encode("utf-16-le")) <= 2 * MOST_CHARACTERS:
                messages[-1] += f"\n{piece}"
            else:
                messages.append(piece)
    return messages
