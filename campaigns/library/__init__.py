"""A campaign's library, in pages and API. All of it is drawn from the game's `Library` model, and knows no game."""
