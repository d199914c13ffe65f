import pytest

from turnwright.files.tiled import read_tiled


@pytest.fixture
def read(tmp_path):
    """Save a map's text and read it: the fragment, with its notes under "notes"."""

    def read(text, name="map.tmx", **options):
        path = tmp_path / name
        path.write_bytes(text.encode())
        fragment, notes = read_tiled(path, **options)
        return fragment | {"notes": notes}

    return read
