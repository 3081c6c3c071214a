from django.dispatch import Signal

rules_changed = Signal()
"""Sent under the campaign's lock once its library or house rules are saved: every sheet may now derive otherwise."""
