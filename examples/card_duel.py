"""A card duel in the terminal, with a hand, draw, main and end phases, and action points to pay for cards."""

import random
from dataclasses import dataclass, field

import turnwright as tw
from turnwright.turns import PhaseEnded, PhaseStarted

CARDS = {"jab": (1, "1d3"), "slash": (2, "2d4"), "meteor": (5, "3d6")}  # price, damage
HAND_LIMIT = 4


@dataclass
class Duellist:
    name: str
    life: int = 20
    hand: list[str] = field(default_factory=lambda: ["jab", "slash"])
    points: tw.ActionPoints = field(default_factory=tw.ActionPoints)


def dearest(player):
    return max(playable(player), key=CARDS.get, default=None)


def playable(player):
    # On an untouched turn the meteor can be played too: it takes all the points there are.
    return [card for card in player.hand if player.points.can_spend(CARDS[card][0])]


def ask(player):
    while choices := playable(player):
        hand = ", ".join(f"{card} ({CARDS[card][0]})" for card in player.hand)
        answer = input(f"  Points: {player.points.left}. Hand: {hand}. Play, or Enter to pass: ").strip().lower()
        if not answer or answer in choices:
            return answer
        print(f"  You can play {' or '.join(dict.fromkeys(choices))}.")
    return None


def duel(choose=ask, seed=0):
    dice, order = tw.Dice(seed), tw.Initiative()
    phases = tw.Phases(["draw", "main", "end"], automatic=["draw", "end"])
    you, rival = Duellist("You"), Duellist("Rival")
    for player in you, rival:
        order.add(player, roll=dice.roll("d20"), points=player.points)

    def follow(news):
        player = order.current
        match news:
            case PhaseStarted("draw"):
                player.hand += [list(CARDS)[dice.roll("d3") - 1] for _ in range(2)]
                print(f"Round {order.round}, {player.name}. Life: you {you.life}, rival {rival.life}.")
            case PhaseStarted("end"):
                del player.hand[:-HAND_LIMIT]
            case PhaseEnded("end"):
                order.end_turn()

    phases.subscribe(follow)
    phases.start()
    while you.life > 0 and rival.life > 0:
        player, foe = (you, rival) if order.current is you else (rival, you)
        if card := (choose if player is you else dearest)(player):
            price, formula = CARDS[card]
            player.points.spend(price)
            player.hand.remove(card)
            foe.life -= (damage := dice.roll(formula))
            print(f"  {player.name}: {card}, for {damage}.")
        else:
            phases.end_phase()
    print("You win." if you.life > 0 else "Your rival wins.")
    return you, rival


if __name__ == "__main__":
    try:
        duel(seed=random.randrange(10**9))
    except (EOFError, KeyboardInterrupt):
        print()
