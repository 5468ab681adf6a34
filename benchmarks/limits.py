"""Times each limit from both sides at its real size, under a cap on memory.

    python benchmarks/limits.py

The times are of CPU, readers' processes included, and include the making of each input.
"""

import json
import subprocess
import sys
from pathlib import Path


def main() -> None:
    command = [sys.executable, "-m", "tests.limits.trying", "--full-size"]
    child = subprocess.Popen(command, cwd=Path(__file__).parent.parent, stdout=subprocess.PIPE)
    print(f"{'':66}{'at it':>8}{'past it':>9}")
    refusals, faults = [], 0
    for trial in map(json.loads, child.stdout):
        within, past = trial.get("within"), trial.get("past")
        times = [f"{side[1]:.2f} s" if side else "" for side in (within, past)]
        fault = (within and within[0]) or (past and not past[0] and "It was not refused.") or ""
        print(f"{trial['what']:66}{times[0]:>8}{times[1]:>9}  {fault}", flush=True)
        refusals += [past[1]] if past else []
        faults += bool(fault)
    quick = sum(seconds < 0.5 for seconds in refusals)
    print(f"{len(refusals)} refusals: {quick} under 0.5 s, and the slowest {max(refusals):.1f} s")
    sys.exit(child.wait() or bool(faults))


if __name__ == "__main__":
    main()
