"""The Python names of earlier releases. Importing this package makes them importable, and loads none of them."""

import sys

from former.finder import Finder

sys.meta_path.insert(0, Finder())
