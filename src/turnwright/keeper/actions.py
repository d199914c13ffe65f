"""A script's commands as effects, and its parties."""

import re
from collections import Counter
from typing import Any

from turnwright.keeper import names, stock
from turnwright.keeper.conditions import Conditions, Meaningless, variable_name
from turnwright.keeper.script import Command
from turnwright.keeper.stock import Table

LOCAL_PLAYER = "PLAYER0"  # who wins and loses

_GUARDING = ("DEFEND_LOCATION", "DEFEND_HEART", "DEFEND_ROOMS")
_ARRIVALS = {"FALL": "dropped", "JUMP": "gate", "NONE": "appeared", "INIT": "appeared"}

Arguments = dict[Command, list[Any]]  # with every draw made
Member = tuple[str, str, int]  # party, creature, level


class Actions:
    def __init__(self, conditions: Conditions, script: Arguments) -> None:
        self.conditions, self.board = conditions, conditions.board
        self.parties: dict[str, list[Table]] = {}
        self._texts = {it[0]: it[1] for command, it in script.items() if command.mentions("slot")}
        self._roaming = [names.HEROES] + [
            it[0] for command, it in script.items() if command.name == "COMPUTER_PLAYER" and it[1] == "ROAMING"
        ]
        self._party_names: dict[str, str] = {}
        # A scenario's parties never change. Members who come or go during play are counted in flags instead.
        self._changing: dict[Member, str] = {}
        self._muster(script)

    def translate(self, command: Command, arguments: list[Any]) -> list[Table]:
        players, flag = self.conditions.players, self.conditions.flag
        match command.name, arguments:
            case (("LEVEL_VERSION" | "CREATE_PARTY"), _):
                return []
            case "ALLY_PLAYERS", [_, _] | [_, _, 1] if command.runs_at_load:
                return []  # the teams have it
            case (("ADD_TO_PARTY" | "DELETE_FROM_PARTY"), [party, creature, level, *_]):
                if (count := self._changing.get((party, creature, level))) is None:
                    return []
                return [
                    {"add": count}
                    if command.name == "ADD_TO_PARTY"
                    else {"set": count, "to": f"max(flag.{count} - 1, 0)"}
                ]
            case "ADD_PARTY_TO_LEVEL", [player, party, entry, copies]:
                return self._party(party, copies, self._arrival(player, entry))
            case "ADD_CREATURE_TO_LEVEL", [player, creature, entry, count, level, _, *style]:
                return [_spawn(self._loner(creature, level), count, self._arrival(player, entry, *style))]
            case "ADD_TUNNELLER_TO_LEVEL", [player, entry, heading, target, level, _]:
                arrival = self._arrival(player, entry) | self._route(heading, target)
                return [_spawn(self._loner("TUNNELLER", level), 1, arrival)]
            case "ADD_TUNNELLER_PARTY_TO_LEVEL", [player, party, entry, heading, target, level, _]:
                arrival = self._arrival(player, entry) | self._route(heading, target)
                return [_spawn(self._loner("TUNNELLER", level), 1, arrival), *self._party(party, 1, arrival)]
            case "SET_FLAG", [player, name, value]:
                return [{"set": flag(each, name), "to": value} for each in players(player)]
            case "ADD_TO_FLAG", [player, name, value]:
                return [{"add": flag(each, name), "amount": value} for each in players(player)]
            case (("RANDOMISE_FLAG" | "RANDOMIZE_FLAG"), [player, name, int(sides)]) if 0 < sides <= 1000:
                return [{"set": flag(each, name), "to": f"1d{sides}"} for each in players(player)]
            case "SET_TIMER", [player, timer]:
                return [{"timer": variable_name(each, timer)} for each in players(player)]
            case "RESET_ACTION_POINT", [number, *player] if zone := self.board.zone_at(number):
                only = {"team": player[0]} if player and player[0] in self.conditions.alliances else {}
                return [] if player == [names.NEUTRAL] else [{"reset": zone, **only}]
            case "CHANGE_SLAB_TYPE", [x, y, slab, None | "NONE"] if (ground := names.ground_named(slab)) and (
                zone := self.board.slab_zone(x, y)
            ):
                return [{"terrain": stock.SYMBOLS[ground], "zone": zone}]
            case name, [slot, *_] if name.startswith("QUICK_") and command.mentions("slot"):
                return [{"say": self._texts[slot][:1023]}]
            case name, [number, *_] if re.fullmatch("DISPLAY_(OBJECTIVE|INFORMATION)(_WITH_POS)?", name):
                return [{"say": f"(The campaign's text number {number}.)"}]
            case (("WIN_GAME" | "LOSE_GAME"), _):
                return [{"win" if command.name == "WIN_GAME" else "lose": LOCAL_PLAYER}]
        raise Meaningless(command.name)

    def _muster(self, script: Arguments) -> None:
        rolls: dict[str, Counter[tuple[str, int, bool]]] = {}
        sent_at_load: set[str] = set()
        for command, arguments in script.items():
            if command.name in ("ADD_TO_PARTY", "DELETE_FROM_PARTY"):
                party, creature, level = arguments[:3]
                if command.name == "DELETE_FROM_PARTY" or not command.runs_at_load or party in sent_at_load:
                    count = self._changing.setdefault((party, creature, level), f"members_of_line_{command.line}")
                    self.conditions.flags[count] = 0
            elif command.mentions("party") and command.runs_at_load:
                sent_at_load.add(arguments[1])
        for command, arguments in script.items():
            if command.name == "ADD_TO_PARTY" and tuple(arguments[:3]) not in self._changing:
                party, creature, level, _, objective, _ = arguments
                rolls.setdefault(party, Counter())[creature, level, objective in _GUARDING] += 1
        for party, roll in rolls.items():
            # Kinds and parties share one set of names, and people do call a party KNIGHT.
            is_free = re.fullmatch(r"\w{1,60}", party, re.ASCII) and not re.search("_LEVEL_|^PARTY_[0-9]+$", party)
            is_free = is_free and party not in self.conditions.creatures and party != stock.HEART.upper()
            name = self._party_names[party] = party.lower() if is_free else f"party_{len(self._party_names) + 1}"
            self.parties[name] = [
                stock.at_level(creature, level)
                | ({"count": count} if count > 1 else {})
                | ({"behaviour": "guard"} if guards else {})
                for (creature, level, guards), count in roll.items()
            ]

    def _party(self, party: str, copies: int, arrival: Table) -> list[Table]:
        copies = min(copies, 1023)
        spawns = [_spawn(self._party_names[party], copies, arrival)] if party in self._party_names else []
        for (joined, creature, level), count in self._changing.items():
            if joined == party:
                spawns.append(_spawn(self._loner(creature, level), f"flag.{count} * {copies}", arrival))
        return spawns

    def _loner(self, creature: str, level: int) -> str:
        """What to spawn for one creature: its kind or, to give it a level, a party of one."""
        if level == 1:
            return creature.lower()
        self.parties[name := f"{creature.lower()}_level_{level}"] = [stock.at_level(creature, level)]
        return name

    def _arrival(self, player: str, entry: int | str, style: str | None = None) -> Table:
        if player not in self.conditions.alliances:
            raise Meaningless(f"creatures of {player}")
        if (zone := self.board.zone_at(entry)) is None:
            raise Meaningless(f"arrivals at {entry}")
        usual = "appeared"
        if isinstance(entry, int):
            usual = "gate" if entry < 0 else "dropped" if player in self._roaming else "appeared"
        return {"team": player, "zone": zone, "arrival": _ARRIVALS.get(style or "", usual)}

    def _route(self, heading: str, target: int) -> Table:
        goal: int | str = LOCAL_PLAYER
        if heading == "ACTION_POINT":
            goal = max(target, 0)
        elif heading.startswith("DUNGEON") and 0 <= target < len(names.PLAYERS):
            goal = names.PLAYERS[target]
        return {"route": zone} if (zone := self.board.zone_at(goal)) else {}


def _spawn(what: str, count: int | str, arrival: Table) -> Table:
    return {"spawn": what, **({} if count == 1 else {"count": count}), **arrival}
