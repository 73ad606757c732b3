"""The libraries that reading pictures needs. They are large, so they are installed when first wanted."""

import importlib
import importlib.util
import os
import subprocess
import sys
import threading

from hexfront.errors import HexfrontError, needs_extra

LAUNCHER = "HEXFRONT_LAUNCHER"
"""The variable in which run.py leaves its own path."""
BY_HAND = str(needs_extra("Reading pictures", "pictures"))

_MODULES = ("cv2", "onnxruntime", "rapidocr", "scipy", "sklearn")
_installing = threading.Lock()


def is_installed() -> bool:
    return all(map(importlib.util.find_spec, _MODULES))


def can_install() -> bool:
    return LAUNCHER in os.environ


def require() -> None:
    if not is_installed():
        raise HexfrontError(BY_HAND)


def install() -> None:
    with _installing:
        if is_installed():
            return
        if not can_install():
            raise HexfrontError(BY_HAND)
        command = [sys.executable, os.environ[LAUNCHER], "install", "pictures"]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        importlib.invalidate_caches()
        if done.returncode or not is_installed():
            why = " ".join(done.stderr.splitlines()[-3:])[-400:]
            raise HexfrontError(
                f"The picture reader could not be installed. It needs the internet once. {why}"
            )
