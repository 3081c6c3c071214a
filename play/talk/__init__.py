"""One box for talk and dice, and the running log that it writes to."""
