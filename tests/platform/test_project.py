"""Checks on the project as a whole."""

import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from django.core.management import call_command
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.django_db
def test_no_migration_is_missing():
    call_command("makemigrations", "--check", "--dry-run")


def test_djangos_own_checks_have_no_warning():
    call_command("check", fail_level="WARNING")


def test_the_api_schema_is_valid_and_has_no_warning(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yml")


def test_every_dependency_is_pinned_within_its_range():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if line and not line.startswith("#")]
    versions = {canonicalize_name(pin.name): next(iter(pin.specifier)).version for pin in pins}
    for line in tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]:
        wanted = Requirement(line)
        assert versions[canonicalize_name(wanted.name)] in wanted.specifier


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [("win32", "ARM64", False), ("linux", "armv7l", False), ("win32", "AMD64", True), ("darwin", "arm64", True)],
)
def test_postgresqls_compiled_driver_is_asked_for_only_where_it_exists(system, machine, has_wheel):
    def asks_for_it(lines):
        needs = [Requirement(line) for line in lines if line and not line.startswith("#")]
        platform = {"sys_platform": system, "platform_machine": machine}
        return any("binary" in str(need) and (not need.marker or need.marker.evaluate(platform)) for need in needs)

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert asks_for_it(project["dependencies"]) == has_wheel
    assert not asks_for_it((ROOT / "requirements.txt").read_text().splitlines())
    assert asks_for_it((ROOT / "requirements-postgresql.txt").read_text().splitlines()) == has_wheel


def test_the_wheel_carries_its_pages_styles_and_translations(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert set(wheel.namelist()) >= {
            "config/templates/404.html",
            "config/static/css/base.css",
            "config/locale/fr/LC_MESSAGES/django.mo",
            "accounts/migrations/0001_initial.py",
        }
