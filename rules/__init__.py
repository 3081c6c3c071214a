"""The games, in plain Python. Nothing here knows of Django, time or I/O."""
