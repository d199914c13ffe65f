"""List and play uniformly random legal commands in both skirmishes, beside boardgame.io's reducer.

Both sides check each command, keep undo and write a log. Node runs in production mode and is warmed up first.
Before the first run: `npm install` in benchmarks/boardgame.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from time import process_time

import turnwright as tw

MUST, AIM = 5, 10
ROUNDS = 3
GAMES = {8: 20, 12: 10}  # in a round, by the side of the map
SCENARIOS = Path(__file__).parent / "scenarios"
PEER = Path(__file__).parent / "boardgame"


def node(script, *arguments):
    """Start one of the peer's scripts, with pipes to talk to it."""
    if not (PEER / "node_modules").is_dir():
        sys.exit(f"boardgame.io is not installed: run `npm install` in {PEER}")
    command, production = ["node", PEER / script, *map(str, arguments)], os.environ | {"NODE_ENV": "production"}
    return subprocess.Popen(command, env=production, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def with_turnwright(size, seeds):
    scenario = tw.load_scenario(SCENARIOS / f"skirmish-{size}.toml")
    choice = Random(seeds[0]).choice
    commands = listed = 0
    began = process_time()
    for seed in seeds:
        battle = tw.Battle(scenario, seed=seed)
        while not battle.over:
            legal = battle.legal()
            battle.play(choice(legal))
            commands += 1
            listed += len(legal)
    return {"commands": commands, "legal": listed, "seconds": process_time() - began}


def with_boardgame(size, seeds):
    return json.loads(node("reducer.js", size, len(seeds)).communicate()[0])


def main():
    print("List and play; the best of", ROUNDS, "rounds, in commands a CPU-second")
    print(f"{'map':7}{'engine':14}{'speed':>9}{'commands a game':>17}{'legal a step':>14}")
    ratios = []
    for size, games in GAMES.items():
        sides = {"turnwright": with_turnwright, "boardgame.io": with_boardgame}
        seeds = [range(count * games, (count + 1) * games) for count in range(ROUNDS)]
        rounds = [{name: play(size, some) for name, play in sides.items()} for some in seeds]
        speeds = {name: max(each[name]["commands"] / each[name]["seconds"] for each in rounds) for name in sides}
        for name, speed in speeds.items():
            total = sum((Counter(each[name]) for each in rounds), Counter())
            length, choices = total["commands"] / games / ROUNDS, total["legal"] / total["commands"]
            print(f"{f'{size}x{size}':7}{name:14}{speed:9,.0f}{length:17.0f}{choices:14.1f}")
        ratios.append(speeds["turnwright"] / speeds["boardgame.io"])
        print(f"{'':7}{'times':14}{ratios[-1]:9.1f}")
    for name, target in ("Must reach", MUST), ("Aim", AIM):
        print(f"{name} {target} times: {'met' if min(ratios) >= target else 'MISSED'}")


if __name__ == "__main__":
    main()
