import pytest

from tests.capped import capped

MEGABYTE = 2**20


def test_the_cap_on_memory_bites_and_is_lifted():
    with capped(megabytes=50):
        assert len(bytes(10 * MEGABYTE)) == 10 * MEGABYTE
        with pytest.raises(MemoryError):
            bytes(1000 * MEGABYTE)
    assert len(bytes(1000 * MEGABYTE)) == 1000 * MEGABYTE
