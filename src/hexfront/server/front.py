"""What stands between the server and the internet, and holds the certificate: Caddy or a tunnel."""

import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from hexfront.errors import HexfrontError
from hexfront.files.plain import write_bytes
from hexfront.server.addresses import is_loopback

_CLOUDFLARED = (
    "cloudflared tunnel --no-autoupdate",
    "--config=",  # none: the rules in the host's own file would win over --url, and publish something else
    "--loglevel info",  # at which it prints the address
    "--protocol auto",  # or a tunnel with no account tries only UDP, which some networks block
    "--grace-period 1s",  # or it waits 30 s to stop
    "--url",
)
_TUNNELS = {
    "cloudflare": (" ".join(_CLOUDFLARED), r"https://(?!api\.)[\w-]+\.trycloudflare\.com"),
    "tailscale": ("tailscale funnel", r"https://[\w.-]+\.ts\.net"),
}
"""The command, which takes the server's own address last, and the public address as it prints that."""
_MAC_APPS = {"tailscale": "/Applications/Tailscale.app/Contents/MacOS/Tailscale"}
"""Where a Mac has a program that it leaves off the PATH."""
_ROUTINE = re.compile(r'"level":"info"|admin endpoint disabled|SIGTERM|exiting; byeee| INF |^\s*$')
_SECONDS_TO_STOP = 5


class Front(NamedTuple):
    """`said` is what it printed to show that it was ready: for a tunnel, the public address."""

    name: str
    process: subprocess.Popen[str]
    said: str


def caddyfile(public: str, own: str) -> str:
    """A `public` address on loopback is a trial: no other port is opened, and Caddy is its own authority."""
    url = urlsplit(public)
    everywhere, site = ["admin off", "skip_install_trust", "grace_period 2s"], [f"reverse_proxy {own}"]
    if is_loopback(url.hostname or ""):
        everywhere.append("auto_https disable_redirects")
        site += ["bind 127.0.0.1", "tls internal"]
    first, second = ("".join(f"\t{line}\n" for line in block) for block in (everywhere, site))
    return f"{{\n{first}}}\n\nhttps://{url.netloc} {{\n{second}}}\n"


def caddy(public: str, own: str, folder: Path) -> AbstractContextManager[Front]:
    """Its certificates are kept in the data `folder`, under caddy/."""
    write_bytes(config := folder / "Caddyfile", caddyfile(public, own).encode())
    homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder.resolve()))
    return _running(["caddy", "run", "--config", str(config)], "serving initial configuration", homes)


def tunnel(kind: str, own: str) -> AbstractContextManager[Front]:
    command, address = _TUNNELS[kind]
    # The Mac's app is also its command, and would otherwise guess from the terminal which to be.
    return _running([*command.split(), own], address, {"TAILSCALE_BE_CLI": "1"})


@contextmanager
def _running(command: list[str], ready: str, environment: Mapping[str, str]) -> Iterator[Front]:
    name, *arguments = command
    if not (program := shutil.which(name) or shutil.which(_MAC_APPS.get(name, name))):
        raise HexfrontError(f"There is no program {name} on the PATH: install it first")
    process = subprocess.Popen(
        [program, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**os.environ, **environment},
        encoding="utf-8",
        errors="replace",
    )
    try:
        lines = _relayed(name, process)
        # With no limit on the time: it may have asked the host to log in.
        if not (found := next(filter(None, map(re.compile(ready).search, lines)), None)):
            raise HexfrontError(f"{name} stopped with status {process.wait()}: its own words are above")
        threading.Thread(target=all, args=(lines,), daemon=True).start()
        yield Front(name, process, found[0])
    finally:
        process.terminate()
        try:
            process.wait(_SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            process.kill()


def _relayed(name: str, process: subprocess.Popen[str]) -> Iterator[str]:
    """Each line that it prints. The host is shown those that may need them, such as a refused certificate."""
    assert process.stdout
    with process.stdout as output:
        for line in output:
            if not _ROUTINE.search(line):
                print(f"{name}: {line.rstrip()}", file=sys.stderr, flush=True)
            yield line
