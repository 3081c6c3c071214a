"""Finding whom a whisper is for, from the name that it begins with."""

from typing import NamedTuple
from uuid import UUID

from campaigns.models import Seat
from characters.models import Character
from rules.errors import Refusal
from rules.text import Message, fold, msg

THE_GM = ("gm", "mj")


class Listener(NamedTuple):
    name: str
    seat: Seat
    note: str
    """What tells them from a namesake."""

    def __str__(self) -> str:
        return f"{self.name} ({self.note})"


class Namesakes(Refusal):
    def __init__(self, listeners: list[Listener]) -> None:
        names = [str(listener) for listener in listeners]
        super().__init__(msg("Nothing was sent. Say which one you mean: {names}.", names=names), "to")
        self.listeners = listeners


class Whisper(NamedTuple):
    name: Message | str
    seat: Seat | None
    words: str


def address(sender: Seat, line: str, to: UUID | None) -> Whisper:
    """The longest name that fits wins, and a first name will do. `to` is the seat that is meant among namesakes."""
    words = line.split()
    typed = [fold(word).strip('"“”«»,:') for word in words]
    if not words:
        raise Refusal(msg("Write a name and then your words, as in /w Kesh Look out."))
    if typed[0] in THE_GM:
        return Whisper(msg("the GM"), None, " ".join(words[1:]))
    fits = [(_words_taken(listener.name, typed), listener) for listener in _listeners(sender)]
    taken = max(count for count, _listener in fits)
    found = {each.seat.id: each for count, each in fits if count and count == taken}
    if not found:
        raise Refusal(msg("Nobody here is called “{name}”, or plays a character of that name.", name=words[0]))
    chosen = [each for seat_id, each in found.items() if to in (None, seat_id)]
    if len(chosen) != 1:
        raise Namesakes(list(found.values()))
    return Whisper(chosen[0].name, chosen[0].seat, " ".join(words[taken:]))


def _listeners(sender: Seat) -> list[Listener]:
    seats = {seat.id: seat for seat in sender.campaign.seats.select_related("user").order_by("joined")}
    played = Character.objects.visible_to(sender).active().filter(owner__in=seats).values_list("name", "owner")
    characters = [Listener(name, seats[owner], str(seats[owner])) for name, owner in played]
    plays = {each.seat.id: each.name for each in characters}
    people = [Listener(str(seat), seat, plays.get(seat.id) or seat.get_role_display()) for seat in seats.values()]
    return people + characters


def _words_taken(name: str, typed: list[str]) -> int:
    parts = [part.strip('"“”«»,:') for part in fold(name).split()]
    return len(parts) if typed[: len(parts)] == parts else int(typed[:1] == parts[:1])
