"""Prints how simulated students fare under the rules of mastery: python -m benchmarks.mastery"""

import statistics

from tests.practice.simulated import PATIENCE, STUDENTS, successes

RUNS = 10_000


def main() -> None:
    print(f"{RUNS:,} runs of each student, with at most {PATIENCE} questions on a skill")
    for name in STUDENTS:
        lengths = sorted(successes(name, RUNS))
        line = f"{name:42}mastered {len(lengths):6,}"
        if lengths:
            median, high = statistics.median(lengths), lengths[len(lengths) * 9 // 10]
            line += f"  questions: median {median:.0f}, 90th percentile {high}"
        print(line)


if __name__ == "__main__":
    main()
