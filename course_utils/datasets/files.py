"""Getting the bytes of a student's file, and naming that file in whatever goes wrong."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import BinaryIO

Source = str | os.PathLike[str] | BinaryIO


class Unusable(Exception):
    """What is wrong with a file's contents, and the cure. `naming` adds the file's name."""


def name_of(source: Source) -> str:
    """The file's name without its folder."""
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "the file")
    return PureWindowsPath(str(path)).name or str(path)  # splits at either kind of slash


@contextmanager
def naming(source: Source) -> Iterator[None]:
    try:
        yield
    except Unusable as problem:
        raise ValueError(f"{name_of(source)}: {problem}") from None
    except MemoryError:
        raise MemoryError(
            f"{name_of(source)} does not fit in the free memory. Save a smaller copy."
        ) from None


def read_bytes(source: Source, limit: int) -> bytes:
    """All of a file's bytes, of which there must be between 1 and `limit`."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if not path.exists():
            raise FileNotFoundError(
                f"{path.name}: there is no such file in {path.absolute().parent}. "
                "Check the spelling, or put the file in the notebook's folder."
            )
        if not path.is_file():
            raise Unusable("this is a folder or a device. Give the path of a file.")
        with path.open("rb") as file:
            return read_bytes(file, limit)
    if not hasattr(source, "seek") or not isinstance(source.read(0), bytes):
        raise TypeError(
            f"path is a {type(source).__name__}. Pass a file's path, or a file opened with 'rb'. "
            "Arrays, lists and DataFrames need no loading: pass them straight to a kernel."
        )
    source.seek(0, os.SEEK_END)
    size = source.tell()
    if size == 0:
        raise Unusable("the file is empty. Save or download it again.")
    if size > limit:
        raise Unusable(
            f"the file has {size / 1e6:,.1f} MB, and the limit is {limit / 1e6:,.0f} MB. "
            "Save a smaller copy."
        )
    source.seek(0)
    return source.read()
