"""The guided builder. It knows no game: each declares its steps, and a draft holds the sheet until it is finished."""
