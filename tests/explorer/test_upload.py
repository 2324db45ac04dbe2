"""What the kernel does with the pieces that the upload button sends."""

from pathlib import Path

import pytest

from course_utils.explorer import upload


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return upload.OwnFile("none.png")


def send(own, name, size, *pieces):
    button, start = upload._Button(), 0
    for piece in pieces:
        own._receive(button, {"name": name, "size": size, "start": start}, [memoryview(piece)])
        start += len(piece)
    return button.status


def test_an_abandoned_upload_leaves_nothing_in_the_next(own):
    send(own, "dog.png", 9, b"dog")
    assert own.path == Path("none.png")
    assert "uploads/cat.png" in send(own, "cat.png", 6, b"cat", b"nip")
    assert own.path.read_bytes() == b"catnip"
    assert list(Path("uploads").iterdir()) == [own.path]


def test_an_upload_that_cannot_be_saved_says_so_and_keeps_the_earlier_path(own):
    Path("uploads").touch()
    assert "cat.png could not be saved" in send(own, "cat.png", 3, b"cat")
    assert own.path == Path("none.png")
