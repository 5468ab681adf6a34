"""Grades Axiom on question sets, and fails below a floor. Usage: python benchmarks/accuracy.py SETS

SETS is the folder of the sets and their graders. No language model is used.
"""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

FLOORS = tomllib.loads(Path(__file__).with_name("floors.toml").read_text("utf-8"))
AXIOM = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]
WORKED = ("homework", "typed", "traps", "stories", "reported", "curriculum")
MARKED = ("marking", "reported_marking", "student_working", "working")

Figures = dict[str, dict[str, float]]


def run(command: list[str], questions: Path | None = None) -> str:
    environment = os.environ | {"AXIOM_MODELS": "", "DATABASE_URL": "", "REDIS_URL": ""}
    given = questions.read_bytes() if questions else b""
    done = subprocess.run(command, input=given, env=environment, stdout=subprocess.PIPE, check=True)
    return done.stdout.decode()


def rows(text: str) -> list[dict]:
    return [json.loads(line) for line in text.split("\n") if line]


def grade(sets: Path, name: str) -> Figures:
    questions, answers = sets / f"{name}.jsonl", Path(tempfile.gettempdir(), f"axiom-{name}.jsonl")
    answers.write_text(run([*AXIOM, "mark" if name in MARKED else "solve", "--jsonl"], questions))
    grader = sets / ("grade_homework.py" if name in WORKED else "grade_checks.py")
    report = json.loads(run([sys.executable, str(grader), str(questions), str(answers), "--json"]))
    if name not in WORKED:
        return {"all": {figure: count / of for figure, (count, of) in report["all"].items()}}
    pairs = list(zip(rows(questions.read_text("utf-8")), rows(answers.read_text()), strict=True))
    for subject, row in report.items():
        given = [a for q, a in pairs if subject in (q["subject"], "all") and a.get("answer")]
        worked = sum(bool(answer["steps"] or answer["parts"]) for answer in given)
        row["with_steps"] = worked / max(len(given), 1)
        row["wrong_verified"] = round(row["verified"] * (1 - (row["verified_precision"] or 0)))
    shown = ("n", "coverage", "precision", "with_steps", "verified", "wrong_verified")
    return {subject: {key: row[key] or 0 for key in shown} for subject, row in report.items()}


def main(sets: Path) -> None:
    faults = []
    for name, floors in FLOORS.items():
        figures = grade(sets, name)
        for subject, row in figures.items():
            print(f"{name:16}{subject:15}", *(f"{key} {value:.4g} " for key, value in row.items()))
        for subject, limits in floors.items():
            for key, limit in limits.items():
                value = figures[subject][key.removeprefix("most_")]
                if value > limit if key.startswith("most_") else value < limit:
                    faults.append(f"{name}, {subject}: {key} is {limit}, and this has {value:.4g}")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
