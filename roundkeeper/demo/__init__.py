"""The demo: one campaign for each game that has a data file here, open to anybody while the server has `--demo`."""

from roundkeeper.demo.campaigns import install

__all__ = ["install"]
