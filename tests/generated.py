"""Valid scenarios drawn from a seed, and random play, for the tests that every battle must pass.

A new rule gets a line here and one in `data/everything.toml`.
"""

import json
import os
import random

import msgspec
from arena import DATA, MODELS

import turnwright as tw

SEEDS = int(os.environ.get("TURNWRIGHT_CONTRACT_SEEDS", "2"))
WIDTH, HEIGHT = 7, 5
STATUSES = ("sick", "quick", "stun", "veil")
PROVOCATIONS = ("leaves_reach", "moves_in_sight", "before_attack", "after_attack", "exchange", "ally_falls")
PROVOCATIONS += ("before_hit",)
BEFORE = ("before_dealing", "before_damage", "before_heal", "before_status", "before_fall")
AFTER = ("dealt", "damaged", "healed", "status_ended", "felled", "fell", "used", "attacked", "moved", "bumped")
ITEMS = ("sword", "wand", "potion", "ring")
LOOPS = ("endless", "trigger_loop")  # the refusals that a legal command may meet


def everything(model, fog):
    document = tw.load_scenario(DATA / "everything.toml").to_dict()
    document["turns"] |= {"model": "gauge", "mode": "active"} if model == "active" else {"model": model}
    return document | ({"fog": {"sight": 2}} if fog else {})


def generated(seed, *, fog=None, plain=False):
    """The models take turns, so that a few seeds have them all. With `fog` given either way, there is a map."""
    return _Designer(seed, fog, plain).scenario(MODELS[seed % len(MODELS)])


def written_out(scenario):
    """The scenario's document with every default written out, and read from text as a file's would be."""

    def plain(value):
        if isinstance(value, msgspec.Struct):
            fields = {field.encode_name: getattr(value, field.name) for field in msgspec.structs.fields(value)}
            return {key: plain(each) for key, each in fields.items() if each not in (None, "")}
        if isinstance(value, dict):
            return {key: plain(each) for key, each in value.items()}
        return [plain(each) for each in value] if isinstance(value, tuple) else value

    return json.loads(json.dumps(plain(scenario)))


def random_command(battle, chance):
    """Each sort of command is about as likely as another, however many there are of it, but abilities are favoured."""
    legal = battle.legal()
    if battle.clock_runs and (not legal or chance.random() < 0.3):
        return tw.Advance(chance.randint(1, (battle.due_in or 0) + 2))
    if chance.random() < 0.04:
        return tw.Pass(chance.choice(battle.waiting).team)
    sort = chance.choice([*dict.fromkeys(map(type, legal)), tw.Use, tw.Use, tw.Use, tw.Move])
    commands = [each for each in legal if type(each) is sort] or legal
    ability = getattr(
        chance.choice(list({getattr(each, "ability", 0): each for each in commands}.values())), "ability", 0
    )
    return chance.choice([each for each in commands if getattr(each, "ability", 0) == ability])


def stray_command(battle, chance, names):
    """A command that is most likely refused."""
    name, other, cell = chance.choice(names), chance.choice(names), (chance.randrange(8), chance.randrange(6))
    ability, item = chance.choice(list(battle.scenario.abilities)), chance.choice([*battle.scenario.items, "stick"])
    strays = [tw.Move(name, cell), tw.Use(name, ability, other), tw.Answer(name, True), tw.Delay(name)]
    return chance.choice([*strays, tw.Equip(name, item), tw.Give(name, item, other), tw.Face(name, "north")])


def outcome(ask, *arguments):
    """The answer, or else the refusal."""
    try:
        return ask(*arguments)
    except tw.Refused as refused:
        return refused.code, str(refused)


class _Designer(random.Random):
    def __init__(self, seed, fog, plain):
        super().__init__(seed)
        self.has_map = fog is not None or self.random() < 0.9
        self.fog = self.has_map and (self.random() < 0.5 if fog is None else fog)
        self.teams = ["Red", "Blue", *self.sample(["Pink", "Green"], self.randint(0, 2))]
        self.plain = self.random() < 0.2 or plain  # with no hooks, items or auras, so the rules take their short ways
        self.hexes = self.has_map and self.random() < 0.25
        self.cells = self.sample([[x, y] for x in range(WIDTH) for y in range(HEIGHT)], WIDTH * HEIGHT)

    def one(self, *choices):
        return self.choice(choices)

    def some(self, share=0.3, /, **keys):
        """Each key is kept by chance."""
        return {key: value for key, value in keys.items() if self.random() < share}

    def several(self, make, least=1, most=2):
        return [make() for _ in range(self.randint(least, most))]

    def scenario(self, model):
        abilities = {f"deed{number}": self.ability() for number in range(6)}
        abilities |= {f"reply{number}": self.reaction() for number in range(3)}
        document = {
            "teams": [{"name": team} | ({"alliance": "Red"} if team == "Pink" else {}) for team in self.teams],
            "turns": self.turns(model),
            "points": self.some(per_turn=self.one(3, 4), carry_limit=self.one(1, 4), max_points=self.one(5, 8))
            | self.some(heavy=self.one("always", "never")),
            "abilities": abilities,
            "statuses": self.statuses(),
            "kinds": {name: self.kind(list(abilities)) for name in ("knight", "witch", "imp")},
            "flags": {"alarm": 0},
            "units": [self.unit(team, number) for team in self.teams for number in range(self.randint(1, 2))],
            "triggers": [{"do": [{"timer": "clock"}]}, *self.several(self.trigger, 0, 3)],
        }
        document["kinds"]["imp"]["pools"] = {"mana": 3}
        document |= self.some(undo=self.one("always", "unless_rolled"))
        if self.has_map and not self.hexes and self.random() < 0.4:
            self.add_an_ogre(document)
        document["kinds"]["crate"] = {"object": True, "hp": 3} | self.some(pushable=False)
        document["units"] += self.several(lambda: {"kind": "crate", **self.place(), **self.some(team="Blue")}, 0, 2)
        if not self.plain:
            self.compose(document)
        return document | (self.board() if self.has_map else {})

    def compose(self, document):
        """Hooks, auras and items, wherever they can go."""
        document["items"] = {
            "sword": {"slot": "hand", "uses": 2, "abilities": ["deed1", "reply0"], "modifiers": {"might": 1}}
            | self.some(0.5, spend="hit"),
            "wand": {"slot": "hand", "abilities": ["deed1", "deed2"], **self.some(modifiers={"sight": 1})},
            "potion": {"uses": 1, "abilities": ["deed3"]},
            "ring": {"modifiers": {"speed": 4}},
        }
        document |= self.some(inventory={"equip_cost": 1, "give_cost": 0}, bookkeeping=["mana"])
        for bearer in *document["kinds"].values(), *document["items"].values(), *document["statuses"].values():
            bearer |= self.some(hooks=self.several(self.hook), tags=["fire"])
        for bearer in document["kinds"]["witch"], document["items"]["ring"], document["statuses"]["quick"]:
            aura = {"status": "sick", "affects": self.one("enemies", "allies", "all")}
            bearer |= self.some(0.15, aura=aura | self.some(range=self.one(2, "hp // 4"), only_if="target.hp > 3"))
        document |= self.some(hooks=[self.hook()])
        document["abilities"]["deed0"]["tags"] = ["fire"]
        for owner in *document["teams"], *document["units"]:
            owner |= self.some(0.5, items=self.several(lambda: self.choice(ITEMS), 1, 3))

    def hook(self):
        when = self.choice(BEFORE + AFTER)
        verbs = [self.verb(), self.unit_verb() | {"on": "self"}, {"damage": "event.amount / 2"}]
        if when in BEFORE:
            verbs = [verbs[1], {"change": self.one("event.amount / 2", "d3")}, {"cancel": True, "chance": 50}]
        guard = self.one("event.tag.fire", "event.amount > 1", "not target.tag.fire")
        return {"when": when, "do": self.sample(verbs, self.randint(1, 2))} | self.some(only_if=guard, priority=1)

    def turns(self, model):
        turns = {"model": model} | self.some(0.15, end_when_out=True, abilities_per_turn=2, roll="1d6", ties=["might"])
        turns |= self.some(0.15, speed=self.one("speed", "speed + hp"), allies_together=False, alternate=True)
        turns |= self.some(delay=True, mode="active", speed_counts="next_round", rank=3)
        if self.random() < 0.2:
            per = "round" if model == "simultaneous" or "delay" in turns else self.one("turn", "round")
            turns |= {"phases": ["main", {"name": "rest", "wait": self.one(True, False)}], "phases_per": per}
        return turns

    def board(self):
        rows = [["."] * WIDTH for _ in range(HEIGHT)]
        for x, y in self.cells[-self.randint(1, 9) :]:
            rows[y][x] = self.choice("#~^_")
        shape = self.some(diagonals=self.one("never", "always", "both_sides_free"), diagonal_cost=self.one(1, 1.5))
        board = {
            "map": {"rows": list(map("".join, rows))} | ({"layout": "hex_odd_rows"} if self.hexes else shape),
            "terrain": {
                "~": {"cost": self.one(2, "3/2", 5), "cover": 10} | self.some(turn_start=[self.unit_verb()]),
                "_": {"solid": True, "push_into": True, "on_enter": [{"damage": self.one(2, 99)}]},
                "^": {"name": "spikes", "on_enter": [self.one({"damage": 1}, self.unit_verb())]},
            },
            "zones": {
                name: {"circle": {"at": self.choice(self.cells), "radius": self.one(0, 1)}}
                | self.some(shown=True, record=self.one("team", "shared"))
                for name in ("ring", "door")
            },
            "movement": self.some(through_allies=True, per_turn=2, max_price=2, zone_of_control=True),
            **self.some(facing={}),
        }
        return board | ({"fog": {"sight": self.randint(1, 3)} | self.some(0.5, explored=True)} if self.fog else {})

    def unit(self, team, number):
        unit = {"id": f"{team.lower()}{number}", "team": team, "kind": self.one("knight", "witch", "imp")}
        return unit | self.some(0.2, speed=self.randint(8, 30)) | self.place()

    def place(self):
        return {"at": self.cells.pop(0)} if self.has_map else {}

    def add_an_ogre(self, document):
        for x, y in self.cells:
            covered = [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]]
            if all(cell in self.cells for cell in covered):
                self.cells = [cell for cell in self.cells if cell not in covered]
                ogre = {"id": "ogre", "kind": "knight", "team": self.choice(self.teams), "size": 2, "at": [x, y]}
                document["units"].append(ogre)
                return

    def kind(self, abilities):
        return {
            "hp": self.randint(4, 12),
            "speed": self.randint(10, 25),
            "stats": {"might": self.randint(0, 2)},
            "abilities": self.sample(abilities, 5),
            **self.some(0.7, pools={"mana": {"max": 4, "regain": self.randint(0, 2)}}),
            **self.some(0.2, move_per_point=self.one(1, 2), hidden=True, actions=2, reactions=2, statuses=["quick"]),
        }

    def statuses(self):
        stacking = self.one("refresh", "extend", "stack", "ignore", "strongest")
        modifiers = self.some(0.5, speed=-3, points=-1, sight=-1, might=self.one(-1, "hp // 3"))
        moments = self.some(on_gain=[{"damage": 1}], turn_start=[self.unit_verb()], turn_end=[{"damage": 1}])
        return {
            "sick": {"turns": 2, "stacking": stacking, "modifiers": modifiers, **moments},
            "quick": {"modifiers": {"speed": 9, "might": 1}, "abilities": ["deed0"], **self.some(replaces=["sick"])},
            "stun": {"turns": 1, "skip_turn": True},
            "veil": {"turns": 2, "hidden": True},
        }

    def ability(self):
        aims = [
            "enemy",
            "enemy",
            "enemy",
            "any",
            "ally",
            "self",
            *(("cell", "free_cell", "direction") if self.has_map else ()),
        ]
        if self.random() < 0.08:
            return {"targets": "fallen", "range": 4, "effects": [{"revive": self.amount()}]} | self.some(area=1)
        targets = self.choice(aims)
        if self.has_map and targets != "self":
            shapes = [{"line": True, "first": True}, {"shape": "cone"}, {"shape": [[1, 0], [1, 1], [2, 0]]}]
            shape = self.choice(shapes) if targets == "direction" or self.random() < 0.1 else {}
        else:
            shape = {}
        passed_on = [{"let": "luck", "to": "d3", "each": self.one(True, False)}, {"damage": "luck"}]
        rolled = {"roll": "d6", "hit": "100 * (roll + might > 2)", "critical": "100 * (roll == 6)"}
        return {
            "targets": targets,
            "range": self.one(1, 2, 3, 3),
            "effects": self.several(self.verb) + (passed_on if self.random() < 0.15 else []),
            **self.some(hit=self.one(100, 70, "80 - cover"), cost=self.one(0, 1, 2, 4), area=1),
            **self.some(0.12, critical=30, strikes=2, line=True, affects="all", cooldown=2, pools={"mana": 2}),
            **self.some(0.08, charge=2, takes_all=True, needs_sight=False, only_if="target.hp > 2", rank=5),
            **self.some(0.1, charge="next_turn"),
            **(rolled if self.random() < 0.15 else {}),
            **shape,
        }

    def reaction(self):
        reaction = {"on": self.choice(PROVOCATIONS)} | self.some(ask=True, stops=False, uses=self.one(0, 1))
        effects = [self.one(self.verb(), {"damage": 1}, {"stop": True})]
        return {"reaction": reaction, "range": self.one(1, 2), "effects": effects} | self.some(hit=60, strikes=2)

    def amount(self):
        return self.one(1, 2, 3, "1d3", "1 + might", "1 + flank")

    def verb(self):
        on_the_map = [
            {"push": self.one(1, 2, -1)},
            {"teleport": self.one("door", True)},
            {"terrain": self.choice("#~^.")},
            {"claim": True},
        ]
        rare = self.one({"spawn": "imp"}, {"join": True}, {"hand_over": self.choice(self.teams)}, {"withdraw": True})
        rare = self.one(rare, {"spawn": "crate"}, {"status": self.choice(STATUSES), "while": "quick"})
        if not self.plain:
            item = self.choice(ITEMS)
            rare = self.one(
                rare, {"give": item}, {"take": self.one(item, True)} | self.some(0.7, to=self.one("self", "bag"))
            )
        blow = {"damage": self.amount()}
        verb = self.one(blow, blow, self.unit_verb(), self.unit_verb(), self.one(rare, rare, self.story_verb()))
        if self.has_map and self.random() < 0.25:
            verb = self.choice(on_the_map)
        return verb | self.some(0.12, chance=50, on="self", only_if="target.hp < 8")

    def unit_verb(self):
        return self.one(
            {"damage": self.amount()},
            {"heal": self.amount()},
            {"status": self.choice(STATUSES)} | self.one({}, {}, {"turns": 1}, {"ticks": 3}, {"stacks": 2}),
            {"status": self.choice(STATUSES)},
            {"cure": self.choice(STATUSES)},
            {"points": self.one(-1, 1)},
            self.one({"refresh": True}, {"interrupt": True}, {"revive": 2}),
            {"pool": "mana", "amount": self.one(-1, 2)},
            {"boost": self.one("might", "speed", "max_hp", "sight"), "amount": self.one(-1, 1)},
            self.one({"delay": 2}, {"hasten": 2}, {"act_next": True, "chance": 50}, {"end_turn": True}, {"stop": True}),
        )

    def story_verb(self):
        return self.one({"add": "alarm"}, {"set": "alarm", "to": 0}, {"say": "Hark!"}, {"timer": "clock"})

    def trigger(self):
        team = self.choice(self.teams)
        conditions = [
            {"round": 2},
            {"flag": "alarm"},
            {"timer": "clock", "at_least": 2},
            {"fallen": {"team": team}},
            {"formula": "unit.red0.hp < 4"},
            {"wounded": {"team": team}, "below": 60},
        ]
        deeds = [self.story_verb(), self.unit_verb() | {"on": {"team": team}}, {"win": team}, {"lose": team}]
        if self.has_map:
            zone = self.one("ring", "door")
            conditions += [{"entered": zone}, {"entered": zone, "team": team}, {"left": zone}, {"holding": zone}]
            deeds += [{"spawn": "imp", "team": team, "zone": zone}, {"terrain": "~", "zone": zone}]
        when = self.choice(conditions)
        if "entered" in when or "holding" in when:
            deeds = deeds[:2] + deeds[4:]  # or it might be over as it opens
        trigger = {"when": when, "do": self.sample(deeds, 2)}
        return trigger | self.some(0.2, repeat=True, objective="Do it.", team=team)
