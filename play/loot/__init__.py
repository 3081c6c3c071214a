"""The party's stash, and handing things over."""
