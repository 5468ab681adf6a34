import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.limits.table import TABLE, Elsewhere

ROOT = Path(__file__).parents[2]
_REFUSALS = "BadFile|ParseError|Refused|ReplyTooLong|TooLarge|InvalidItem"


def test_the_docs_state_the_values_in_the_code_and_no_others():
    text = (ROOT / "docs" / "limits.md").read_text().replace("10¹⁸", str(10**18))
    rows = dict(re.findall(r"^\| (?!What \||---|\*\*)(.+?) \| (.+) \|$", text, re.MULTILINE))
    stated = {
        what: {float(n.replace(",", "")) for n in re.findall(r"[0-9](?:[0-9,.]*[0-9])?", limit)}
        for what, limit in rows.items()
    }
    assert stated == {what: {n for e in each for n in e.stated} for what, each in TABLE.items()}


def test_the_tests_that_the_table_points_to_exist():
    for each in (each for row in TABLE.values() for each in row):
        if isinstance(each, Elsewhere) and each.test:
            file, name = each.test.split("::")
            assert f"def {name}" in (ROOT / "tests" / file).read_text(), each.test


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to RLIMIT_AS")
def test_each_limit_lets_the_most_through_and_names_itself_to_more():
    child = subprocess.run(
        [sys.executable, "-m", "tests.limits.trying"], cwd=ROOT, capture_output=True, text=True
    )
    assert child.returncode == 0, child.stderr
    trials = list(map(json.loads, child.stdout.splitlines()))
    assert len(trials) > 50
    for trial in trials:
        assert trial.get("within", [None])[0] is None, trial
        if "past" in trial:
            words = re.escape(trial["words"].replace(",", ""))
            refusal = str(trial["past"][0]).replace(",", "")
            assert re.match(rf"({_REFUSALS}): .*\b{words}\b", refusal), trial
