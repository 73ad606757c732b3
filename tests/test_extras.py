"""What hexfront says when an extra is missing. It is not on PyPI, so the advice must lead to the clone."""

import re
import sys
import tomllib
from collections.abc import Callable

import pytest

import hexfront
from hexfront.errors import HexfrontError
from hexfront.importers.pictures import extra
from tests.cli.command import hexfront as command
from tests.manual import PAGES, ROOT

LESSON = "konigsberg-gumbinnen"


def raised(call: Callable[[], object]) -> str:
    with pytest.raises(HexfrontError) as caught:
        call()
    return str(caught.value)


MISSING: dict[str, tuple[str, Callable[[], str]]] = {
    "cluster": ("distributed", lambda: command("simulate", LESSON, "--scheduler", "inproc://").err),
    "learning": ("hexfront.lab.environment", lambda: raised(lambda: hexfront.pettingzoo_env(LESSON))),
    "maps": ("shapely", lambda: command("build-map", "r.toml", "--data", ".", "--out", "out").err),
    "pictures": ("cv2", lambda: raised(extra.require)),
}
"""By extra: a module to take away, and how to get the message."""


@pytest.mark.parametrize("name", MISSING)
def test_a_missing_extra_is_installed_from_the_clone(name: str, monkeypatch: pytest.MonkeyPatch) -> None:
    module, message = MISSING[name]
    monkeypatch.setitem(sys.modules, module, None)
    assert f'`python run.py install {name}`, or `pip install ".[{name}]"`' in message()


def test_those_are_all_the_extras_of_the_product() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert set(project["optional-dependencies"]) == {*MISSING, "dev"}


def test_nothing_advises_fetching_hexfront_by_its_name() -> None:
    files = [*PAGES, *(file for kind in ("py", "js", "html") for file in (ROOT / "src").rglob(f"*.{kind}"))]
    assert [
        file for file in files if re.search(r"""install ['"]?hexfront\[""", file.read_text("utf-8"))
    ] == []
