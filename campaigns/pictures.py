"""Uploaded pictures. Each is drawn again from its pixels, so nothing else of the file is kept or served."""

from io import BytesIO
from typing import Any

from django.core.files.base import ContentFile, File
from django.http import Http404, HttpResponse

from campaigns.models import Campaign, Picture
from rules.errors import Refusal
from rules.text import msg

MOST_MEGABYTES = 5
MOST_MEGAPIXELS = 50
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def redraw(upload: "File[Any]", *, longest_side: int, field: str = "file", most_megapixels: int | None = None) -> bytes:
    """Upright, scaled down and without metadata. This is slow, so call it before taking the campaign's lock."""
    from PIL import Image, ImageOps  # noqa: PLC0415

    if upload.size > MOST_MEGABYTES * 2**20:
        raise Refusal(msg("This file is over {most} MB. Choose a smaller picture.", most=MOST_MEGABYTES), field)
    most = most_megapixels or MOST_MEGAPIXELS
    too_fine = Refusal(msg("This picture has over {most} million pixels. Scale it down.", most=most), field)
    try:
        with Image.open(upload, formats=FORMATS) as image:
            if image.width * image.height > most * 10**6:
                raise too_fine
            image.draft(None, (longest_side * 2, longest_side * 2))
            pixels = ImageOps.exif_transpose(image)
            if pixels.mode == "I;16":  # Pillow would clip these greys at 255, and not scale them.
                pixels = pixels.point(lambda grey: grey / 257)
            pixels = pixels.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_fine from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(
            msg("This file is no picture, or it is damaged. Choose a JPEG, PNG, WebP or GIF."), field
        ) from None
    pixels.thumbnail((longest_side, longest_side))
    pixels.info.clear()
    drawn = BytesIO()
    pixels.save(drawn, "WEBP", quality=82)
    return drawn.getvalue()


def keep(campaign: Campaign, drawn: bytes) -> Picture:
    """Store what `redraw` gave."""
    picture = Picture(campaign=campaign)
    picture.file.save(f"{picture.id.hex}.webp", ContentFile(drawn))
    return picture


def serve(picture: Picture, longest_side: int | None = None) -> HttpResponse:
    """The caller has checked who asks. A picture never changes, so a browser may keep it, but no shared cache."""
    try:
        with picture.file.open("rb") as file:
            drawn = redraw(file, longest_side=longest_side) if longest_side else file.read()
    except FileNotFoundError:
        raise Http404 from None
    return HttpResponse(drawn, "image/webp", headers={"Cache-Control": "private, max-age=86400"})
