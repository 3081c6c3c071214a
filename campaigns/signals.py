from django.dispatch import Signal

rules_changed = Signal()
"""Sent under the campaign's lock once its library or house rules are saved: every sheet may now derive otherwise.

A change to the library comes with `library_before`. A receiver may refuse, which rolls the change back.
"""

player_returned = Signal()
"""Sent under the campaign's lock when a `seat` takes up the invite that was made for a `former_player`."""

seat_given_up = Signal()
"""Sent under the campaign's lock just before a `seat` is deleted. `of_own_will` is false if a GM removes it."""
