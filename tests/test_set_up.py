"""Setting up and starting on machines unlike the one that the tests run on."""

import os
import subprocess
import sys
import tomllib
import venv
from pathlib import Path
from typing import NamedTuple

import pytest
from packaging.requirements import Requirement

import run
from tests.dealing import dealt


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """What `run.py` would run, with its .venv in an empty folder."""
    found, home = [], tmp_path / ".venv"
    monkeypatch.setattr(run, "PYTHON", run.PYTHON.replace(str(run.VENV), str(home)))
    monkeypatch.setattr(run, "VENV", home)
    monkeypatch.setattr(run, "run", lambda *command: found.append(command[2:4]))
    monkeypatch.setenv("PATH", os.environ["PATH"])
    venv.create(home, symlinks=os.name != "nt")
    packages = next(home.rglob("site-packages"))
    (packages / "pip.py").touch()
    return found


def test_a_sound_venv_is_kept(commands):
    run.install()
    assert commands == [("pip", "install")]


@pytest.mark.parametrize(
    ("extras", "uv", "tried"),
    [
        ("dev", "works", ["uv"]),
        ("dev", "fails", ["uv", "pip"]),
        ("dev", "", ["pip"]),
        ("maps", "works", ["pip"]),
    ],
)
def test_uv_installs_the_tools_if_it_can(commands, monkeypatch, extras, uv, tried):
    def pretend(program, *arguments):
        commands.append("uv" if program == "uv" else arguments[1])
        if (program, uv) == ("uv", "fails"):
            sys.exit("That failed")

    monkeypatch.setattr(run, "run", pretend)
    monkeypatch.setattr("shutil.which", lambda name: uv)
    for _ in range(2):
        run.install(extras)
    assert commands == tried


def test_apt_is_asked_once_for_the_programs_that_are_missing(monkeypatch):
    asked = []
    monkeypatch.setattr(run, "apt_install", lambda *packages: asked.append(packages))
    for there in ({"npm"}, {"npm", "caddy", run.SHELL}):
        monkeypatch.setattr("shutil.which", there.__contains__)
        run.install_debians_tools()
    assert asked == [(run.SHELL, "fonts-liberation", "caddy")]


def test_every_test_is_dealt_once_and_the_browsers_begin_their_runs():
    class Item(NamedTuple):
        path: str
        number: int

        def get_closest_marker(self, name):
            return self.path.isupper()

    for paths in ("aaaXXYZbbbbc", "XXXXYa", "ab", ""):
        tests = [Item(path, number) for number, path in enumerate(paths)]
        assert all(sorted(dealt(tests, workers)) == sorted(tests) for workers in range(1, 10))
    tests = [Item(path, 0) for path in "aaaXXYZbbbbc"]
    assert "".join(test.path for test in dealt(tests, 3)) == "aaab" + "XXZb" + "Ybbc"


def test_the_computer_is_compiled_once_and_again_when_its_model_changes(commands, tmp_path, monkeypatch):
    monkeypatch.setattr(run, "ROOT", tmp_path)
    (model := tmp_path / "src/hexfront/ai/model").mkdir(parents=True)
    for text in ("one", "one", "another"):
        (model / "turns.py").write_text(text)
        run.compile_computer()
    assert commands == [("hexfront.ai",)] * 2


def test_a_venv_whose_python_has_gone_is_made_again(commands):
    Path(run.PYTHON).unlink()
    run.install()
    assert commands[0] == ("venv", "--clear")


def test_a_venv_whose_python_was_upgraded_in_place_is_made_again(commands):
    """The new Python looks for its packages in a folder of its own version."""
    packages = next(run.VENV.rglob("site-packages"))
    packages.rename(packages.with_name("of-the-old-version"))
    run.install()
    assert commands[0] == ("venv", "--clear")


@pytest.mark.parametrize(
    ("system", "machine", "newest"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True)],
)
def test_an_intel_mac_gets_the_last_numba_that_was_built_for_it(system, machine, newest):
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    there = {"sys_platform": system, "platform_machine": machine}
    needs = [
        need.specifier
        for need in map(Requirement, project["dependencies"])
        if need.name == "numba" and (not need.marker or need.marker.evaluate(there))
    ]
    assert [all(version in need for need in needs) for version in ("0.62.1", "0.63.0")] == [True, newest]


def test_paths_are_searched_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    nowhere = {"NUMBA_CACHE_DIR": str(tmp_path / "file/cache")}
    nowhere["NUMBA_CACHE_LOCATOR_CLASSES"] = "UserProvidedCacheLocator"
    code = "import hexfront.ai.player, hexfront.board.paths as paths; paths.warm()"
    ran = subprocess.run([sys.executable, "-c", code], env=os.environ | nowhere, capture_output=True)
    assert ran.returncode == 0, ran.stderr
