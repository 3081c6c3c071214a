"""Figures that are told in sentences, as blogs, forums, chat and adventures have them.

Nothing here knows a layout. Each reader starts from a figure, looks around it for what it measures and whose it is,
and blanks it, so that no other reads it again. What is left unread gets a warning.
"""
