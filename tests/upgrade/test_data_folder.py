"""A data folder that the first release wrote opens whole. Never make the fixture again.

That release restored tests/privacy/released.backup into it, paused its held reviews, signed three
people in, and accepted a question and a bank's file without running their jobs. made.json holds the
session keys and the addresses. The secret key belongs to this fixture alone.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

from langgraph.checkpoint.sqlite import SqliteSaver

from feedback import review
from tests.faults.students import HTTP, signed_in, until
from tests.installation import Installation

RELEASED = Path(__file__).with_name("released_data.zip")


def query(folder, sql):
    with closing(sqlite3.connect(folder / "data/axiom.sqlite3", timeout=60)) as database, database:
        return database.execute(sql).fetchall()


def ids_by_table(folder):
    tables = query(
        folder,
        "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c "
        "WHERE m.type = 'table' AND c.name = 'id' AND m.name NOT LIKE '%words%'",
    )
    return {table: set(query(folder, f"SELECT id FROM {table}")) for (table,) in tables}


def is_paused(folder, card):
    with SqliteSaver.from_conn_string(str(folder / "data/reviews.sqlite3")) as saver:
        graph = review.builder().compile(checkpointer=saver)
        return bool(graph.get_state(review.thread(card)).interrupts)


def test_the_first_releases_data_folder_keeps_its_rows_sign_ins_jobs_and_reviews(tmp_path):
    with ZipFile(RELEASED) as archive:
        archive.extractall(tmp_path)
    made = json.loads((tmp_path / "made.json").read_text())
    # The fixture grows older, and a real folder is upgraded while its sessions are still good.
    query(tmp_path, "UPDATE django_session SET expire_date = datetime('now', '+1 day')")
    before, axiom = ids_by_table(tmp_path), Installation(tmp_path, SECRET_KEY="")
    axiom.output("migrate")
    after = ids_by_table(tmp_path)
    assert [table for table, ids in before.items() if not ids <= after.get(table, set())] == []

    def page(person, path):
        response = HTTP.get(axiom.url + path, headers=signed_in(made[person]))
        assert response.status_code == 200, f"{person} cannot open {path}"
        return response.text

    try:
        axiom.start()
        assert "zorblax" in page("teacher", "/s/north/alerts/").lower()

        until(lambda: "x = 877" in page("student", made["pending_page"]), "the pending question")
        imported = "SELECT finished FROM knowledge_bankimport WHERE name LIKE '%bank.csv'"
        until(lambda: query(tmp_path, imported) == [(True,)], "the pending import")
        assert query(tmp_path, "SELECT 1 FROM knowledge_exercise WHERE text = 'Solve 4x = 36'")

        assert is_paused(tmp_path, made["card"])
        assert "x = 777" not in page("classmate_from_lms", made["held_page"])
        HTTP.post(
            f"{axiom.url}/s/north/review/{made['card']}/approve/",
            data={"seen": made["solution"]},
            headers=signed_in(made["teacher"]),
        )
        until(lambda: "x = 777" in page("classmate_from_lms", made["held_page"]), "the release")
    finally:
        axiom.kill()
