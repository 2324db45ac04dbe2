"""The packages that only slides need, which conda-forge does not all carry."""

from importlib.util import find_spec
from pathlib import Path

from course_utils.publish.lessons import CourseError


def require(*packages: str) -> None:
    if missing := [name.replace("_", "-") for name in packages if find_spec(name) is None]:
        raise CourseError(
            f"This command needs {', '.join(missing)}. "
            f"Run `python -m pip install {' '.join(missing)}`, then try again."
        )


def folder_of(package: str) -> Path:
    """Where a package is, found without the time that importing it takes."""
    require(package)
    return Path(getattr(find_spec(package), "origin", "")).parent
