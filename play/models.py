"""Django finds this app's models here."""

from play.calls.models import Answer, Call
from play.discord.models import Webhook
from play.loot.models import Stash
from play.nights.models import Night

__all__ = ["Answer", "Call", "Night", "Stash", "Webhook"]
