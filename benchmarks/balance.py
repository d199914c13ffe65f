"""Greedy battles of the 8x8 skirmish: their cost, and what a second worker gains. An argument sets how many.

The gain is in time on the clock, with the workers' start, so it needs two cores that are otherwise idle.
"""

import sys
from pathlib import Path
from time import perf_counter, process_time

import turnwright as tw
from turnwright.balance import balance

BATTLES, CPU_SECONDS, SPEED_UP = 10_000, 60, 1.7
SCENARIO = Path(__file__).parent / "scenarios" / "skirmish-8.toml"


def timed(runs, workers):
    scenario = tw.load_scenario(SCENARIO)
    clock, cpu = perf_counter(), process_time()
    # The same share is played twice as in a study of 10,000 with the usual settings.
    study = balance(scenario, runs=runs, workers=workers, going_first=runs // 20)
    return study, perf_counter() - clock, process_time() - cpu


def main():
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else BATTLES
    alone, one, cpu = timed(runs, 1)
    shared, two, _ = timed(runs, 2)
    print(f"{runs:,} battles of {alone.length.mean:.0f} turns on average")
    print(f"{'workers':9}{'seconds':>9}{'CPU-seconds':>13}\n{'1':9}{one:9.1f}{cpu:13.1f}\n{'2':9}{two:9.1f}")
    cost = cpu * BATTLES / runs
    print(f"{BATTLES:,} in at most {CPU_SECONDS} CPU-seconds: {cost:.1f}, {'met' if cost <= CPU_SECONDS else 'MISSED'}")
    print(f"Two workers {SPEED_UP} times as fast: {one / two:.2f}, {'met' if one / two >= SPEED_UP else 'MISSED'}")
    print(f"The same study on both: {'met' if alone == shared else 'MISSED'}")
    if one > 1.1 * cpu:
        print("The machine was busy, so the speed-up says little.")


if __name__ == "__main__":
    main()
