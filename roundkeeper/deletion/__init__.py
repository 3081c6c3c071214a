"""Deleting a campaign, which can be undone for a while, and deleting an account."""
