"""The exchange of blows. Whatever else a fight has is in `mechanics`."""
