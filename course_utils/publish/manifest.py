"""Writing into a folder where only our own, unedited files may be replaced or removed."""

import hashlib
import json
import re
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from course_utils.publish.lessons import CourseError

MANIFEST = "course-export.json"

_INSIDE = re.compile(r"(\w+/)?\w[\w .-]*")
_MOST_NAMED = 5


def check_writable(folder: Path, names: Iterable[str]) -> dict[str, list[str]]:
    """Refuse if anybody's work is in the way. Returns the hashes of our own files, by name."""
    ours = _read_manifest(folder)
    troubles = {_trouble(folder, name, ours) for name in {*names, *ours}} - {""}
    if troubles:
        named = sorted(troubles)[:_MOST_NAMED] + ["and more"] * (len(troubles) > _MOST_NAMED)
        raise CourseError(
            f"Nothing was written to {folder}: {'; '.join(named)}. "
            "Move what you want to keep, or export to another folder."
        )
    return ours


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Make `files` the whole of what is ours in `folder`."""
    old = check_writable(folder, files)
    new = {name: [_hash(content)] for name, content in files.items()}
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:

        def put(name: str, content: bytes) -> None:
            (folder / name).parent.mkdir(exist_ok=True)
            draft = Path(scratch, "draft")
            draft.write_bytes(content)
            draft.replace(folder / name)

        # Until the last line both editions count as ours, so an interrupted export can be redone.
        put(
            MANIFEST, _manifest({name: old.get(name, []) + new.get(name, []) for name in old | new})
        )
        for name, content in files.items():
            put(name, content)
        for name in old.keys() - new.keys():
            (folder / name).unlink(missing_ok=True)
        put(MANIFEST, _manifest(new))


def _trouble(folder: Path, name: str, ours: Mapping[str, list[str]]) -> str:
    path = folder / name
    if path.parent != folder and (path.parent.is_file() or path.parent.is_symlink()):
        return f"{path.parent.name} was not made by an export"
    if not (path.exists() or path.is_symlink()):
        return ""
    if name not in ours or path.is_symlink() or path.is_dir():
        return f"{name} was not made by an export"
    return "" if _hash(path.read_bytes()) in ours[name] else f"{name} has been edited"


def _read_manifest(folder: Path) -> dict[str, list[str]]:
    try:
        ours = json.loads((folder / MANIFEST).read_bytes())["sha256"]
        if all(_INSIDE.fullmatch(name) and isinstance(ours[name], list) for name in ours):
            return dict(ours)
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError):
        pass
    raise CourseError(
        f"Nothing was written to {folder}: {MANIFEST} is damaged, or was not made by an export. "
        "Export to another folder."
    )


def _manifest(hashes: Mapping[str, list[str]]) -> bytes:
    return json.dumps({"sha256": hashes}, indent=1, sort_keys=True).encode()


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
