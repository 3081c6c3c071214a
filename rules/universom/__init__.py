"""Universom: a French science-fiction game of percentile skills, with wounds by body part."""
