"""The roster: finding characters, the party at a glance, and who holds, reads or has left it."""
