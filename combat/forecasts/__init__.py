"""Forecasts: a fight played out many times in the background, and the search for a number of foes."""
