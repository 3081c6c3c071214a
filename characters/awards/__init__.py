"""Awards of XP. Each is a row that a background job pays, or takes back, in batches."""
