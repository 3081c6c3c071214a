from django.dispatch import Signal

undoing = Signal()
"""Sent under the campaign's lock, with the `seat`, the `present` sitting and the `earlier` flow.

A receiver takes back what the step did outside the fight, and returns the characters whose sheets that changed.
"""

saved = Signal()
"""Sent under the campaign's lock, with the `sitting` that has just been stored."""
