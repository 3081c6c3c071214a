"""Finding out, as an archive is downloaded, whether it could be restored."""

from django.core.files.base import ContentFile

from roundkeeper.archive.parts import PARTS
from roundkeeper.archive.reading import ArchiveReader, open_archive
from rules.errors import Refusal
from rules.text import Message


def obstacle(content: bytes) -> Message | None:
    """What a restore on this server would answer, by its own checks. Pictures and long records are only measured."""
    try:
        archive, counts = open_archive(ContentFile(content))
        with archive:
            reader = ArchiveReader(archive, draws=False)
            for part in PARTS:
                for _row in () if part.is_long else reader.rows(part, counts[part.name]):
                    pass
    except Refusal as refusal:
        return refusal.message
    return None
