"""The games, in plain Python. Nothing here knows of Django, time or I/O."""

import former  # noqa: F401 (so that the names of earlier releases still import)
