"""Bringing the copies of a library entry, on sheets and elsewhere, into line with it."""
