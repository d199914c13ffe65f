"""A bot that plays on a match server: it attacks when it can, and otherwise closes in.

python examples/online_bot.py http://127.0.0.1:8000 --scenario ford       a new match against the server's bot
python examples/online_bot.py http://127.0.0.1:8000 --seat MATCH TOKEN    a seat in a match that exists
"""

import argparse
import asyncio
import random
import sys
from math import dist

import turnwright as tw
from turnwright.client import Server, join


def choose(state):
    enemies = {id: unit for id, unit in state.view.units.items() if unit.team != state.team and unit.fate is None}
    if attacks := [command for command in state.legal if isinstance(command, tw.Use) and command.target in enemies]:
        return min(attacks, key=lambda attack: enemies[attack.target].hp)
    if enemies and (moves := [command for command in state.legal if isinstance(command, tw.Move)]):
        return min(moves, key=lambda move: min(dist(move.to, enemy.at) for enemy in enemies.values()))
    return random.choice(state.legal)


async def play(url, match, token):
    async with join(url, match, token) as seat:
        while state := await seat.turn():
            command = choose(state)
            print(state.labels[state.legal.index(command)])
            try:
                await seat.play(command)
            except tw.Refused as refused:  # the clock may have run out
                print(refused)
        print(f"Winners: {', '.join(seat.state.winners) or 'nobody'}")


async def challenge(url, scenario):
    server = Server(url)
    teams = {offer.name: offer.teams for offer in (await server.scenarios()).scenarios}
    match = await server.create(scenario, bots=dict.fromkeys(teams.get(scenario, ())[1:], "greedy"))
    [token] = match.seats.values()
    await play(url, match.id, token)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("url")
    how = parser.add_mutually_exclusive_group(required=True)
    how.add_argument("--scenario")
    how.add_argument("--seat", nargs=2, metavar=("MATCH", "TOKEN"))
    given = parser.parse_args()
    try:
        asyncio.run(play(given.url, *given.seat) if given.seat else challenge(given.url, given.scenario))
    except (tw.InputError, tw.Refused, ConnectionError) as error:
        sys.exit(f"error: {error}")
