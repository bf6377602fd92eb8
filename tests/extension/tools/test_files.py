import os

import pytest

from lib.extension.tools.files import write_whole


@pytest.mark.skipif(os.name == "nt", reason="It makes a symbolic link.")
def test_a_link_stays_a_link_and_its_file_keeps_its_permissions(tmp_path):
    (tmp_path / "file").touch(mode=0o700)
    (tmp_path / "link").symlink_to("file")
    write_whole(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "file").read_bytes() == b"new"
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o700


def test_a_full_disk_leaves_the_old_content_and_names_the_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (lesson := tmp_path / "lesson.qmd").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left.*lesson\.qmd'"):
        write_whole(lesson, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
