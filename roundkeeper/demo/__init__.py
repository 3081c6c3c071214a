"""The demo: one campaign for each data file here, open to anybody while the server has `--demo`."""

from roundkeeper.demo.campaigns import install

__all__ = ["install"]
