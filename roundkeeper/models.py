"""Django finds this app's models here."""

from roundkeeper.deletion.models import Departure
from roundkeeper.discord.models import Webhook
from roundkeeper.nights.models import Night

__all__ = ["Departure", "Night", "Webhook"]
