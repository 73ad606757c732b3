"""Copies of the database, made while it is in use, and putting one back."""

import logging
import os
import sqlite3
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from hexfront.errors import HexfrontError
from hexfront.files.plain import move
from hexfront.session.database import FILE_NAME, StorageError, make_folder
from hexfront.session.folder_lock import LOCK_FILE, holding

_log = logging.getLogger(__name__)

_STAMP = "%Y-%m-%d-%H%M%S"
"""In UTC, and without the colons that Windows refuses."""
_NAME = f"hexfront-{_STAMP}.sqlite3"
_PARTIAL = ".hexfront-backup-*"
_LOOK_SECONDS, _RETRY_SECONDS = 60, 15 * 60


def back_up(database: Path, out: Path) -> None:
    """`out` becomes a whole and checked copy, which only its owner can read, or else is left as it was."""
    if out.exists():
        raise HexfrontError(f"{out} is already there: name a new file")
    with _checked_copy(database, out.parent) as copy:
        move(copy, out)


def restore(backup: Path, folder: Path) -> Path | None:
    """The database that was there is moved, as it is, to a new folder, which is returned."""
    with holding(folder), _checked_copy(backup, folder) as copy:
        # Left beside the copy, the old database's log of writes would be applied to it.
        old = [path for end in ("-shm", "-wal", "") if (path := folder / f"{FILE_NAME}{end}").exists()]
        aside = folder / f"replaced-{datetime.now(UTC):{_STAMP}}"
        if old:
            aside.mkdir(0o700)
        for path in old:
            move(path, aside / path.name)
        move(copy, folder / FILE_NAME)
        _give_to_owner(folder, [FILE_NAME, LOCK_FILE, aside.name])
    return aside if old else None


def _give_to_owner(folder: Path, names: list[str]) -> None:
    """A service has a user of its own, who could not open what root has made in its folder."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = folder.stat()
        for name in names:
            with suppress(FileNotFoundError):
                os.chown(folder / name, owner.st_uid, owner.st_gid, follow_symlinks=False)


@contextmanager
def _checked_copy(database: Path, folder: Path) -> Iterator[Path]:
    """By a connection of its own, so that play goes on meanwhile."""
    if not database.is_file():
        raise HexfrontError(f"There is no file {database}")
    copy = folder / _PARTIAL.replace("*", os.urandom(4).hex())
    try:
        copy.touch(0o600)
        with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(copy)) as target:
            target.execute("PRAGMA fullfsync = ON")
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")  # so that it stays one file when it is read
            if not target.execute("SELECT 1 FROM sqlite_master WHERE name = 'schema'").fetchone():
                raise HexfrontError(f"{database} is not hexfront's database")
            if (verdict := target.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise StorageError(f"{database} is damaged: {verdict}")
        yield copy
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", error)
        raise StorageError(f"Cannot copy {database} to {folder}: {cause}") from None
    finally:
        with suppress(OSError):
            copy.unlink()


@dataclass(frozen=True)
class Schedule:
    """It goes by the names of the backups in `folder`, so it holds across restarts and a laptop's sleep."""

    folder: Path
    hours: float
    kept: int

    def backups(self) -> dict[datetime, Path]:
        """Oldest first. Files of any other name are not ours."""
        found = {}
        for path in sorted(self.folder.glob("hexfront-*")):
            with suppress(ValueError):
                found[datetime.strptime(path.name, _NAME).replace(tzinfo=UTC)] = path
        return found

    def back_up_if_due(self, database: Path, now: datetime) -> None:
        # One from the future was made by a wrong clock, and must not put the next one off.
        earlier = {time: path for time, path in self.backups().items() if time <= now}
        if earlier and (now - max(earlier)).total_seconds() < max(1, self.hours * 3600):
            return
        make_folder(self.folder)
        back_up(database, self.folder / now.strftime(_NAME))
        surplus = max(0, len(earlier) + 1 - self.kept)
        # With any half-made copy that a kill has left.
        for path in [*earlier.values()][:surplus] + list(self.folder.glob(_PARTIAL)):
            path.unlink(missing_ok=True)

    @contextmanager
    def running(self, database: Path) -> Iterator[None]:
        stopped = threading.Event()

        def keep() -> None:
            pause = look = min(_LOOK_SECONDS, max(1, self.hours * 3600))
            while not stopped.wait(pause):
                try:
                    self.back_up_if_due(database, datetime.now(UTC))
                    pause = look
                except (HexfrontError, OSError) as error:
                    _log.error("No backup was made, and it will be tried again: %s", error)
                    pause = _RETRY_SECONDS

        threading.Thread(target=keep, name="backups", daemon=True).start()
        try:
            yield
        finally:
            stopped.set()
