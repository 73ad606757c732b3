"""One server to a data folder: a second would show games as they stood when it read them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from hexfront.errors import HexfrontError
from hexfront.files.plain import write_bytes
from hexfront.session.database import StorageError, make_folder

LOCK_FILE = "server.lock"


@contextmanager
def holding(folder: Path) -> Iterator[Callable[[str], None]]:
    """Gives a function that leaves word of this server's address. The lock ends when the process does."""
    make_folder(folder)
    address = folder / "server.url"
    try:
        held = filelock.FileLock(folder / LOCK_FILE).acquire(blocking=False)
    except filelock.Timeout:
        where = f"at {address.read_text('utf-8', 'replace')}/" if address.exists() else "and is starting"
        raise HexfrontError(
            f"hexfront is already running on the games in {folder}, {where}: "
            "use that one, stop it, or choose another folder with --data"
        ) from None
    except OSError as error:
        raise StorageError(f"Cannot keep games in {folder}: {error.strerror}") from None
    with held:
        address.unlink(missing_ok=True)
        yield lambda url: write_bytes(address, url.encode())
