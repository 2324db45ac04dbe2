"""What pyproject.toml promises, against the lock file and the conda environment."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.tags import compatible_tags, cpython_tags, mac_platforms
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
NEEDED = {need.name: need.specifier for need in map(Requirement, PROJECT["dependencies"])}
PYTHONS = SpecifierSet(PROJECT["requires-python"])
PLATFORMS = {
    "Linux": [f"manylinux_2_{glibc}_x86_64" for glibc in range(17, 29)],
    "macOS": list(mac_platforms((13, 0), "arm64")),
    "Windows": ["win_amd64"],
}


@pytest.mark.parametrize("system", PLATFORMS)
def test_each_dependency_has_a_wheel_for_every_python_allowed(system):
    built_for = {name: set() for name in NEEDED}
    for package in tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]:
        if package["name"] in NEEDED:
            for wheel in package["wheels"]:
                built_for[package["name"]] |= parse_wheel_filename(wheel["url"].split("/")[-1])[3]
    for minor in (minor for minor in range(30) if f"3.{minor}" in PYTHONS):
        usable = {
            *cpython_tags((3, minor), [f"cp3{minor}"], PLATFORMS[system]),
            *compatible_tags((3, minor), platforms=PLATFORMS[system]),
        }
        assert [name for name, tags in built_for.items() if not tags & usable] == [], f"3.{minor}"


def test_conda_is_asked_for_the_same_versions():
    text = (ROOT / "environment.yml").read_text(encoding="utf-8").replace("-base", "")
    asked = {name: SpecifierSet(v) for name, v in re.findall(r"- ([\w-]+)(>\S+)", text)}
    assert asked["python"] == PYTHONS
    shared = asked.keys() & NEEDED.keys()
    assert {name: asked[name] for name in shared} == {name: NEEDED[name] for name in shared}
