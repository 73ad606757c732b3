"""Backups on their schedule, and games played on from one."""

import os
import sys
import time
from datetime import UTC, datetime, timedelta

import pytest

from hexfront.session.backups import Schedule
from hexfront.session.database import FILE_NAME, Database
from hexfront.session.folder_lock import holding
from tests.cli.command import hexfront
from tests.server.friends import PUBLIC, Holder, Shared, host_of, move_a_unit
from tests.server.process import running
from tests.server.seat import Seat

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
def database(tmp_path):
    opened = Database(tmp_path)
    yield opened.path
    opened.close()


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="Only root can give a file away")
def test_what_root_restores_belongs_to_the_services_user(database, tmp_path):
    (folder := tmp_path / "service").mkdir()
    os.chown(folder, 4321, 4321)
    for _ in range(2):
        assert hexfront("restore", database, "--data", folder).code == 0
    assert {(path.stat().st_uid, path.stat().st_gid) for path in folder.iterdir()} == {(4321, 4321)}


def test_a_game_is_restored_from_a_running_servers_scheduled_backup_and_plays_on(host, tmp_path):
    game, schedule = Shared(host), Schedule(tmp_path / "backups", 1 / 3600, 7)
    seat = game.ready_to_move()
    with schedule.running(tmp_path / FILE_NAME):
        deadline = time.monotonic() + 60
        while not schedule.backups() and time.monotonic() < deadline:
            time.sleep(0.05)
    backup, then = next(iter(schedule.backups().values())), game.seat(seat.side).scene
    move_a_unit(seat)
    assert seat.scene != then
    assert sys.platform == "win32" or backup.stat().st_mode & 0o777 == 0o600

    # As a crash leaves it: with later writes in the log beside the database.
    (wreck := tmp_path / "wreck").mkdir()
    left = {path.name: path.read_bytes() for path in tmp_path.glob(f"{FILE_NAME}*")}
    assert left[f"{FILE_NAME}-wal"]
    for name, data in left.items():
        (wreck / name).write_bytes(data)
    assert hexfront("restore", backup, "--data", wreck).code == 0
    assert {path.name: path.read_bytes() for path in wreck.glob("replaced-*/*")} == left
    with running(wreck, PUBLIC) as client:
        again = Seat(Holder(client, game.holders[seat.side].key), game.id, seat.side)
        assert again.scene == then
        move_a_unit(again)
        assert again.scene["stacks"] == seat.scene["stacks"]
        assert len(host_of(client, wreck).get("/_api/games").json()) == 1


def test_one_is_made_when_it_is_due_and_only_our_oldest_are_deleted(database, tmp_path):
    schedule = Schedule(tmp_path / "backups", 24, 2)
    schedule.folder.mkdir()
    others = ["hexfront-2099-01-01-000000.sqlite3", "hexfront-before-the-upgrade.sqlite3"]
    for name in [*others, ".hexfront-backup-0a0a0a0a"]:
        (schedule.folder / name).touch()
    for hours in (0, 23, 24, 30, 100):
        schedule.back_up_if_due(database, NOON + timedelta(hours=hours))
    ours = ["hexfront-2030-01-02-120000.sqlite3", "hexfront-2030-01-05-160000.sqlite3"]
    assert sorted(path.name for path in schedule.folder.iterdir()) == [*ours, *others]


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: b"x" * 999, lambda data: data[:-4096] + b"x" * 4096]
)
def test_what_is_no_sound_backup_replaces_nothing(database, tmp_path, spoil):
    copy = tmp_path / "copy"
    assert hexfront("backup", copy, "--data", tmp_path).code == 0
    (folder := tmp_path / "games").mkdir()
    (folder / FILE_NAME).write_bytes(b"mine")
    copy.write_bytes(spoil(copy.read_bytes()))
    ran = hexfront("restore", copy, "--data", folder)
    assert (ran.code, str(copy) in ran.err) == (1, True)
    assert {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".lock"} == {
        FILE_NAME: b"mine"
    }


def test_nothing_is_overwritten_or_restored_under_a_running_server(database, tmp_path):
    assert "is already there" in hexfront("backup", database, "--data", tmp_path).err
    assert "There is no file" in hexfront("backup", tmp_path / "copy", "--data", tmp_path / "typo").err
    with holding(tmp_path):
        assert "already running" in hexfront("restore", database, "--data", tmp_path).err
