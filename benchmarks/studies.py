"""The CPU time of a study, beside the same study in another version of turnwright.

    python -m benchmarks.studies OTHER/src [RUNS [SCENARIO ...]]

OTHER is a checkout in which the grid has been compiled. Both versions study the 8 by 8 skirmish and all of OTHER's
bundled scenarios, so that they play by the same rules. Each study has the usual settings and a new process, and so
remembers nothing of another. The two take turns, a batch each, so that a machine whose speed changes treats them alike.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean

RUNS, TARGET, AIM = 1000, 1.5, 3
HERE = Path(__file__).parent

# After each batch it prints the runs done and waits for a line. At the end it adds the CPU-seconds and the mean turns.
CHILD = """
import sys, time
from turnwright import load_scenario
from turnwright.balance import balance
def pause(done, _):
    print(done, flush=True)
    input()
scenario, runs = load_scenario(sys.argv[1]), int(sys.argv[2])
pause(0, runs)
began = time.process_time()
study = balance(scenario, runs=runs, progress=pause)
print(runs, time.process_time() - began, study.length.mean)
"""


class Study:
    def __init__(self, source, scenario, runs):
        environment = os.environ | {"PYTHONPATH": str(source)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        self.process = subprocess.Popen([sys.executable, "-c", CHILD, scenario, str(runs)], env=environment, **pipes)
        self.read()

    def read(self):
        self.done, *self.result = map(float, self.process.stdout.readline().split())

    def play_a_batch(self):
        print(file=self.process.stdin)
        self.read()
        if self.result:
            self.process.communicate()


def side_by_side(sources, scenario, runs):
    """For each source, the CPU-seconds of its study and the mean turns of a battle."""
    studies = [Study(source, scenario, runs) for source in sources]
    while unfinished := [study for study in studies if not study.result]:
        min(unfinished, key=lambda study: study.done).play_a_batch()
    return [study.result for study in studies]


def main():
    if len(sys.argv) < 2 or not Path(sys.argv[1], "turnwright").is_dir():
        sys.exit(__doc__)
    other, runs, names = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else RUNS, sys.argv[3:]
    scenarios = [HERE / "scenarios" / "skirmish-8.toml", *sorted(other.glob("turnwright/content/scenarios/*.toml"))]
    print(f"{'':14}{'seconds':>8}{'other':>8}{'turns':>8}{'other':>8}{'times':>7}  target {TARGET}, aim {AIM}")
    ratios = []
    for scenario in (each for each in scenarios if each.stem in names or not names):
        (new, new_turns), (old, old_turns) = side_by_side([HERE.parent / "src", other], scenario, runs)
        ratios.append(old / new)
        figures = f"{new:8.2f}{old:8.2f}{new_turns:8.1f}{old_turns:8.1f}{old / new:7.2f}"
        print(f"{scenario.stem:14}{figures}  {'met' if old / new >= TARGET else 'MISSED'}", flush=True)
    print(f"{'geometric mean':46}{geometric_mean(ratios):7.2f}")


if __name__ == "__main__":
    main()
