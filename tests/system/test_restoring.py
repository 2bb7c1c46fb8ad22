"""No way of going back to an older log brings a revoked token back."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from support import services
from support.needs import ROOT
from support.services import refused
from tablejudge.clients import Client
from tablejudge.judge.service import backup
from tablejudge.judge.service.transport.network import StartError
from tablejudge.v1 import match_pb2 as pb


@pytest.fixture
def leaked(service):
    service.table()
    return service.head.grant(pb.ROLE_JUDGE)


def is_refused_there_and_new_ones_last(db, token):
    with closing(services.Service(db)) as restored:
        with refused("BAD_TOKEN", "revoked"):
            restored.client(token).games()
        new = restored.head.grant(pb.ROLE_SCRIBE)
        restored.restart()
        assert restored.client(new.token).declare("m", "A end").entry.number == 3
        assert restored.client(services.TOKEN).grants() == [new.grant]


@pytest.mark.parametrize("save", [backup.back_up, backup.copy])
def test_a_backup_or_a_copy_is_served_on_another_machine(location, tmp_path, save):
    with closing(services.Service(location)) as service:
        service.table()
        leaked = service.head.grant(pb.ROLE_JUDGE)
        save(location, tmp_path / "saved.db")
        service.head.revoke(leaked.grant.id)
    is_refused_there_and_new_ones_last(tmp_path / "saved.db", leaked.token)


def test_a_backup_is_restored_with_copy(service, leaked, tmp_path, url):
    backup.back_up(service.db, tmp_path / "saved.db")
    with pytest.raises(backup.BackupError, match="is a backup"):
        backup.move(tmp_path / "saved.db", url)
    backup.copy(tmp_path / "saved.db", url)
    is_refused_there_and_new_ones_last(url, leaked.token)


def test_a_backup_is_brought_up_to_date_with_copy(service, leaked, tmp_path):
    backup.back_up(service.db, tmp_path / "saved.db")
    service.head.revoke(leaked.grant.id)
    backup.copy(service.db, tmp_path / "saved.db")
    is_refused_there_and_new_ones_last(tmp_path / "saved.db", leaked.token)


def test_a_dump_of_postgresql_is_restored(postgres, url):
    with closing(services.Service(url)) as service:
        service.table()
        leaked = service.head.grant(pb.ROLE_JUDGE)
        restored = postgres.restore(url)
        service.head.revoke(leaked.grant.id)
    is_refused_there_and_new_ones_last(restored, leaked.token)


@pytest.mark.parametrize("place", ["elsewhere", "data"])
def test_a_whole_folder_that_was_copied_by_hand_is_served(tmp_path, place):
    folder, saved = tmp_path / "data", tmp_path / "saved"
    with closing(services.Service(folder / "log.db", revoked_list=folder / "revoked")) as service:
        service.table()
        leaked = service.head.grant(pb.ROLE_JUDGE)
        service.stop()
        shutil.copytree(folder, saved)
        service.start()
        service.head.revoke(leaked.grant.id)
    shutil.rmtree(folder)
    shutil.copytree(saved, tmp_path / place)
    is_refused_there_and_new_ones_last(tmp_path / place / "log.db", leaked.token)


def test_a_copy_loses_a_token_of_the_first_release(tmp_path):
    shutil.copy(ROOT / "tests/compatibility/0.1.0/log.sqlite", tmp_path / "log.db")
    with closing(sqlite3.connect(tmp_path / "log.db")) as db:
        db.execute("PRAGMA journal_mode = WAL")  # As a log in use is, and a backup is not.
    with closing(services.Service(tmp_path / "log.db")) as upgraded:
        assert upgraded.head.grants()
    shutil.copy(tmp_path / "log.db", tmp_path / "copy.db")
    with closing(services.Service(tmp_path / "copy.db")) as copied:
        assert not copied.head.grants()


def test_a_file_that_was_copied_by_hand_is_put_back(service, leaked, tmp_path):
    kept, by_hand = service.head.grant(pb.ROLE_JUDGE), tmp_path / "by-hand.db"
    service.stop()
    shutil.copy(service.db, by_hand)
    with services.process(service.db, tmp_path) as (_, head):
        head.revoke(leaked.grant.id)
    shutil.copy(by_hand, service.db)
    with services.process(service.db, tmp_path) as (_, head):
        assert head.grants() == [kept.grant]
        with Client(head.address, leaked.token) as thief, refused("BAD_TOKEN"):
            thief.games()


def test_trying_a_backup_out_leaves_the_live_tokens_alone(tmp_path):
    here = tmp_path / "revoked"
    with closing(services.Service(tmp_path / "log.db", revoked_list=here)) as live:
        token = live.head.grant(pb.ROLE_JUDGE).token
        backup.back_up(live.db, tmp_path / "saved.db")
        services.Service(tmp_path / "saved.db", revoked_list=here).close()
        live.restart()
        assert "clash" in live.client(token).games()


def test_a_backup_is_not_opened_beside_the_wal_of_a_killed_service(service, leaked, tmp_path):
    saved = tmp_path / "saved.db"
    backup.back_up(service.db, saved)
    shutil.copy(f"{service.db}-wal", f"{saved}-wal")
    before = saved.read_bytes()
    with pytest.raises(StartError, match="give the backup a new name"):
        services.Service(saved)
    assert saved.read_bytes() == before
