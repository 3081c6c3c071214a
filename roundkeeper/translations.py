"""Compiles the translations with Babel, so that no host needs the gettext programs."""

from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.conf import settings


def compile_catalogues() -> None:
    """Bring each `.mo` file up to date with its `.po`. A wheel holds only `.mo` files, so it is never written to."""
    for folder in settings.LOCALE_PATHS:
        for source in Path(folder).rglob("*.po"):
            target = source.with_suffix(".mo")
            if not target.exists() or target.stat().st_mtime < source.stat().st_mtime:
                compiled = BytesIO()
                write_mo(compiled, read_po(BytesIO(source.read_bytes())))
                target.write_bytes(compiled.getvalue())
