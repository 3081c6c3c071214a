"""The demo's data files. Each makes one campaign, whose id follows from the file's name."""

import tomllib
import uuid
from pathlib import Path

STORIES = {
    uuid.uuid5(uuid.NAMESPACE_URL, f"roundkeeper:demo:{file.stem}"): file
    for file in sorted(Path(__file__).parent.glob("*.toml"), key=lambda file: ("-" in file.stem, file.stem))
}
"""A file is named after its game. A game's further stories add a hyphen and a word, and come last."""

LANGUAGES: dict[uuid.UUID, str] = {
    key: tomllib.loads(file.read_text("utf-8")).get("language", "en") for key, file in STORIES.items()
}
"""That of each story's names and notes, which no page translates."""
