"""A small file that would be a huge picture is refused before it is drawn, wherever pictures are taken."""

import struct
import zlib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Picture
from tests.capped import capped
from tests.web.test_portraits import drawn


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(side):
    small = drawn(mode="RGBA")
    return small[:8] + chunk(b"IHDR", struct.pack(">II", side, side) + small[24:29]) + small[33:]


def png_with_a_long_comment():
    small = drawn()
    return small[:33] + chunk(b"zTXt", b"Comment\0\0" + zlib.compress(bytes(300 * 2**20), 1)) + small[33:]


def jpeg(side):
    small = drawn(kind="JPEG")
    size = small.index(b"\xff\xc0") + 5
    return small[:size] + struct.pack(">HH", side, side) + small[size + 4 :]


def gif_with_a_frame_beyond_its_screen(side):
    small = drawn(mode="P", kind="GIF")
    size = small.index(b",\0\0\0\0") + 5
    return small[:size] + struct.pack("<HH", side, side) + small[size + 4 :]


def webp(side):
    small = drawn(kind="WEBP")
    return small[:26] + struct.pack("<HH", side, side) + small[30:]


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: png(7100), "million pixels"),
        (lambda: png(60_000), "million pixels"),
        (lambda: jpeg(12_000), "million pixels"),
        (lambda: gif_with_a_frame_beyond_its_screen(12_000), "million pixels"),
        (lambda: webp(16_000), "million pixels"),
        (png_with_a_long_comment, "damaged"),
        (lambda: drawn() + bytes(5 * 2**20), "over 5 MB"),
    ],
)
def test_it_is_refused_in_little_memory(club, player, kesh, make, cause):
    page, content = player.post(f"{club.path}pages/", {"title": "The mill"}), make()
    ways = [(player.api.put, f"characters/{kesh.id}/portrait/"), (player.api.post, f"pages/{page['id']}/pictures/")]
    for send, path in ways:
        with capped(100):
            refused = send(f"/api/v1/{path}", {"file": SimpleUploadedFile("a", content)}, format="multipart")
        assert (refused.status_code, cause in refused.json()["detail"]) == (400, True)
    assert not Picture.objects.exists()
