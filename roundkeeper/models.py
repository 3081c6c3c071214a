"""Django finds this app's models here."""

from roundkeeper.deletion.models import Departure

__all__ = ["Departure"]
