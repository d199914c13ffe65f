"""Each bot against the next weaker, on a mirrored scenario. Every seed is played from both sides.

Search takes some minutes over its 200 games. An argument sets how many decided games are played.
"""

import sys
from pathlib import Path
from time import process_time

import turnwright as tw
from turnwright import bots
from turnwright.balance import wilson

GAMES = 200
MATCHES = ("greedy", "random", 0.95), ("search", "greedy", 0.65)
SCENARIO = Path(__file__).parent / "scenarios" / "mirror.toml"


def match(scenario, strong, weak, games):
    """The stronger bot's wins, the draws, and the CPU-seconds of each of its commands."""
    wins, losses, draws, seconds = 0, 0, 0, []

    def timed(battle, team):
        began = process_time()
        command = bots.named(strong, battle.seed)(battle, team)
        seconds.append(process_time() - began)
        return command

    while wins + losses < games:
        seed, side = divmod(wins + losses + draws, 2)
        battle, ours, theirs = tw.Battle(scenario, seed), scenario.teams[side].name, scenario.teams[1 - side].name
        bots.play_out(battle, {ours: timed, theirs: bots.named(weak, seed)})
        wins += ours in battle.winners
        losses += theirs in battle.winners
        draws += not battle.winners
    return wins, draws, seconds


def main():
    games = int(sys.argv[1]) if len(sys.argv) > 1 else GAMES
    scenario = tw.load_scenario(SCENARIO)
    print(f"{games} decided games each")
    print(f"{'':18}{'won':>7}{'95% interval':>14}{'draws':>7}{'ms a command':>14}{'slowest':>9}  target")
    for strong, weak, target in MATCHES:
        wins, draws, seconds = match(scenario, strong, weak, games)
        span = "{:.0%} to {:.0%}".format(*wilson(wins, games))
        times = f"{1000 * sum(seconds) / len(seconds):14.2f}{1000 * max(seconds):9.0f}"
        verdict = f"{target:.0%}: {'met' if wins / games >= target else 'MISSED'}"
        print(f"{f'{strong} v {weak}':18}{wins / games:7.1%}{span:>14}{draws:7}{times}  {verdict}", flush=True)


if __name__ == "__main__":
    main()
