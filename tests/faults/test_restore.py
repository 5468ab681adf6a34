"""A restore is killed in each of its stages, and run again."""

import signal

from tests.installation import Installation, own_backends
from tests.privacy.life import THEIRS
from tests.privacy.test_backups import RELEASED, check_nothing_is_lost, contents

# Both migrations make a table, and are committed before Django records them.
BEFORE_LOADING = ("django_migrations", "0005_archives_and_invitations")
WHILE_LOADING = ("tutoring_problemset", "")
WHILE_UPGRADING = ("django_migrations", "0008_removals")


def test_a_killed_restore_is_never_used_and_can_be_run_again(tmp_path):
    def kill(table, value):
        code = f"from tests.faults.killed_restore import main; main{(str(RELEASED), table, value)}"
        finished = axiom.run("shell", "-c", code)
        assert finished.returncode == -signal.SIGKILL, finished.stderr.decode()

    def refuses(*command):
        return "restore into this database has not finished" in axiom.run(*command).stderr.decode()

    def copies():
        files = (each for each in folder.rglob("*") if each.is_file())
        return {each.name for each in files if THEIRS.encode() in each.read_bytes()}

    (folder := tmp_path / "machine").mkdir()
    with own_backends(tmp_path) as backends:
        axiom = Installation(folder, TMPDIR=str(folder), **backends)
        kill(*WHILE_LOADING)
        assert copies() == (set() if backends else {"axiom.sqlite3-wal"})
        assert refuses("serve", "--port", str(axiom.port))
        assert copies() == set()

        kill(*WHILE_UPGRADING)
        assert refuses("backup", "half")
        kill(*BEFORE_LOADING)

        assert "Restored 1 school" in axiom.output("restore", str(RELEASED))
        assert copies() == (set() if backends else {"axiom.sqlite3"})
        axiom.output("backup", str(tmp_path / "whole"))
        check_nothing_is_lost(RELEASED, contents(tmp_path / "whole"))
