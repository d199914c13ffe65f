"""List and play uniformly random legal commands in both skirmishes, beside boardgame.io's reducer.

Both sides check each command, keep undo and write a log. Node runs in production mode and is warmed up first.
The two take it in turns, a game at a time, so that both meet the same changes in the machine's speed.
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
GAMES = {8: 400, 12: 40}  # by the side of the map; games on the small one vary far more in length
SCENARIOS = Path(__file__).parent / "scenarios"
PEER = Path(__file__).parent / "boardgame"


def node(script, *arguments):
    """Start one of the peer's scripts, with pipes to talk to it."""
    if not (PEER / "node_modules").is_dir():
        sys.exit(f"boardgame.io is not installed: run `npm install` in {PEER}")
    command, production = ["node", PEER / script, *map(str, arguments)], os.environ | {"NODE_ENV": "production"}
    return subprocess.Popen(command, env=production, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def with_turnwright(scenario, seed):
    choice = Random(seed).choice
    listed, began = 0, process_time()
    battle = tw.Battle(scenario, seed=seed)
    while not battle.over:
        legal = battle.legal()
        battle.play(choice(legal))
        listed += len(legal)
    return {"commands": battle.played, "legal": listed, "seconds": process_time() - began}


def with_boardgame(peer):
    print(file=peer.stdin, flush=True)
    return json.loads(peer.stdout.readline())


def main():
    print("List and play, in commands a CPU-second")
    print(f"{'map':7}{'engine':14}{'speed':>9}{'commands a game':>17}{'legal a step':>14}")
    ratios = []
    for size, games in GAMES.items():
        scenario, ours, theirs = tw.load_scenario(SCENARIOS / f"skirmish-{size}.toml"), Counter(), Counter()
        with node("reducer.js", size) as peer:
            for seed in range(games):
                theirs.update(with_boardgame(peer))
                ours.update(with_turnwright(scenario, seed))
        for name, total in ("turnwright", ours), ("boardgame.io", theirs):
            total["speed"] = total["commands"] / total["seconds"]
            length, choices = total["commands"] / games, total["legal"] / total["commands"]
            print(f"{f'{size}x{size}':7}{name:14}{total['speed']:9,.0f}{length:17.0f}{choices:14.1f}")
        ratios.append(ours["speed"] / theirs["speed"])
        print(f"{'':7}{'times':14}{ratios[-1]:9.1f}")
    for name, target in ("Must reach", MUST), ("Aim", AIM):
        print(f"{name} {target} times: {'met' if min(ratios) >= target else 'MISSED'}")


if __name__ == "__main__":
    main()
