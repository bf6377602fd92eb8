import pytest

from lib.data import load


@pytest.fixture
def read(tmp_path):
    """`read(text or bytes, **options)`: the table in a file with that content."""

    def read_(content, name="sales.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load(path, **options)

    return read_
