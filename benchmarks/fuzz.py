"""Looks for crashes, hangs and silent misreads in the parsers that Axiom has of its own.

    python -m benchmarks.fuzz [TARGET ...] [--cases N] [--seed N]

A case is made from its target, the seed and its number, so a run repeats exactly. Each kind of
finding is shown with its shortest inputs, and any finding makes the exit status 1.
"""

import argparse
import os
import signal
import sys
import time
import traceback
from collections import defaultdict
from random import Random

import django

from benchmarks.fuzzers import Case, Misread, Target

_HANG_SECONDS = 5  # of CPU


class Hang(BaseException):
    """No `except Exception` in the code under test can swallow it."""


def targets() -> dict[str, tuple[Target, int]]:
    """Each with its usual number of cases."""
    from benchmarks.fuzzers import files, maths, science, text

    return maths.TARGETS | science.TARGETS | files.TARGETS | text.TARGETS


def findings(name: str, cases: int, seed: int) -> tuple[int, dict[str, list[str]]]:
    """How many inputs were read and not refused, and the findings by kind."""

    def interrupt(*_: object) -> None:
        raise Hang

    read, found, target = 0, defaultdict(list), targets()[name][0]
    signal.signal(signal.SIGVTALRM, interrupt)
    for number in range(cases):
        case = Case(Random(f"{name} {seed} {number}"))
        signal.setitimer(signal.ITIMER_VIRTUAL, _HANG_SECONDS)
        try:
            target(case)
        except Misread as misread:
            found[misread.kind].append(f"{case.input!r:.400} -> {misread.got!s:.300}")
        except (Exception, Hang) as error:
            frames = traceback.extract_tb(error.__traceback__)
            last = [frame for frame in frames if "site-packages" not in frame.filename][-1]
            place = "" if isinstance(error, Hang) else f" at {last.filename}:{last.lineno}"
            found[type(error).__name__ + place].append(f"{case.input!r:.400}")
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        read += case.was_read
    return read, found


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="TARGET", help=", ".join(targets()))
    parser.add_argument("--cases", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", type=int, default=3, help="inputs for each kind of finding")
    options, total = parser.parse_args(), 0
    for name in options.names or targets():
        cases, started = options.cases or targets()[name][1], time.process_time()
        read, found = findings(name, cases, options.seed)
        count, seconds = sum(map(len, found.values())), time.process_time() - started
        print(f"{name}: {cases:,} cases, {read:,} read, {count} findings, {seconds:.0f} s")
        for kind, inputs in found.items():
            print(f"  {kind} ({len(inputs)})")
            for each in sorted(set(inputs), key=len)[: options.show]:
                print(f"    {each}")
        total += count
    sys.exit(bool(total))


if __name__ == "__main__":
    main()
