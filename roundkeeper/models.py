"""Django finds this app's models here."""

from roundkeeper.discord.models import Webhook
from roundkeeper.nights.models import Night

__all__ = ["Night", "Webhook"]
