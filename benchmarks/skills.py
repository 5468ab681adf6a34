"""Tries every skill at every level over many seeds, and times the making of a question.

python -m benchmarks.skills [--seeds 200] [SKILL or STRAND...]
"""

import argparse
import statistics
import sys
import time
import traceback
from collections import Counter

from solver import engine
from solver.skills import generating
from solver.skills.catalogue import Skill, skills
from tests.solver.skills.faults import faults

MOST_SHOWN = 3
LEAST_DIFFERENT = 18  # of 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seeds", type=int, default=200)
    options = parser.parse_args()
    chosen = [
        skill
        for skill in skills().values()
        if not options.names or {skill.id, skill.strand} & set(options.names)
    ]
    engine.warm_up()
    times: list[float] = []
    counts: Counter[str] = Counter()
    for skill in chosen:
        found = _faults(skill, options.seeds, times, counts)
        counts["faults"] += len(found)
        for fault in found[:: max(len(found) // MOST_SHOWN, 1)][:MOST_SHOWN]:
            print(f"{skill.id} ({len(found)}): {fault}")
    with_figures = sum(any(each.figure for each in skill.questions) for skill in chosen)
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{len(chosen)} skills, {with_figures} with figures; {len(times)} questions,", end=" ")
    print(f"{counts['with slips']} with slips; {counts['faults']} faults")
    print(f"A question takes {median * 1000:.1f} ms of CPU; 95th percentile {slow * 1000:.1f} ms")
    sys.exit(bool(counts["faults"]))


def _faults(skill: Skill, seeds: int, times: list[float], counts: Counter[str]) -> list[str]:
    found = []
    for level in skill.levels:
        texts = set()
        for seed in map(str, range(seeds)):
            try:
                started = time.process_time()
                question = generating.generate(skill, level, seed)
                times.append(time.process_time() - started)
                counts["with slips"] += bool(question.slips)
                texts.add(question.question)
                about = f"[{question.id}: {question.question} → {question.expected}]"
                found += [f"{fault} {about}" for fault in faults(skill, level, seed, question)]
            except Exception as error:
                cause = " ".join(traceback.format_exception_only(error)).replace("\n", "")
                found.append(f"level {level}, seed {seed}: {cause}")
        if len(texts) < min(seeds * 0.6, LEAST_DIFFERENT):
            found.append(f"level {level} has only {len(texts)} different questions")
    return found


if __name__ == "__main__":
    main()
