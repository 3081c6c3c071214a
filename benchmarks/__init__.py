"""Measures of the whole program. Run one with `python -m benchmarks.NAME`."""
