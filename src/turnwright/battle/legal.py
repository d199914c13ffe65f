"""What a team may do now, as commands and as a menu."""

from itertools import repeat

from turnwright.battle import aiming, routes
from turnwright.battle.checks import acting, check_use, may_delay
from turnwright.battle.decisions import waiting
from turnwright.battle.numbers import abilities_of
from turnwright.battle.plans import outlook
from turnwright.battle.shown import Option
from turnwright.battle.state import State
from turnwright.commands import Answer, Command, Delay, EndTurn, Move, NextPhase, Use
from turnwright.errors import Refused


def legal(state: State, team: str | None) -> list[Command]:
    commands: list[Command] = []
    rules, decisions = state.rules, waiting(state)
    for decision in decisions:
        if team is not None and decision.team != team:
            continue
        if decision.question:
            return [Answer(decision.units[0], True), Answer(decision.units[0], False)]
        seen = outlook(state, decision.team) if rules.fog or state.plans else state
        for name in decision.units:
            unit = seen.units[name]
            commands += map(Move, repeat(name), routes.destinations(seen, unit))
            for key in abilities_of(seen, unit) if unit.statuses else unit.abilities:
                ability = rules.scenario.abilities[key]
                for aim in aiming.targets(seen, unit, key, ability):
                    target = aim if isinstance(aim, tuple) else None if ability.targets == "self" else aim.id
                    commands.append(Use(name, key, target))
            if rules.scenario.turns.delay and may_delay(seen, unit):
                commands.append(Delay(name))
            if not rules.planned:
                commands.append(EndTurn(name))
        if rules.turn_phases or rules.team_turns:
            whose = None if len(decisions) == 1 and not rules.planned else decision.team
            commands += [NextPhase(whose)] if rules.turn_phases else []
            commands += [EndTurn(None, whose)] if rules.team_turns else []
    return commands


def options(state: State, name: str) -> list[Option]:
    team = state.units[name].team
    seen = outlook(state, team)
    unit, menu = seen.units[name], []
    try:
        acting(state, name, team)
        idle = None
    except Refused as refusal:
        idle = refusal
    for key in abilities_of(seen, unit):
        ability = seen.rules.scenario.abilities[key]
        aim = None if idle else next(iter(aiming.targets(seen, unit, key, ability)), None)
        cost, price = aiming.cost_of(seen, unit, ability, aim), aiming.price_of(seen, unit, ability, aim)
        why = None
        if aim is None:
            bar = aiming.unready(seen, unit, key, ability) or idle or aiming.unaffordable(seen, unit, key, ability, aim)
            why = str(bar or f"{key} has no target in reach")
        menu.append(Option(key, cost, price, price is not None and price < cost, why))
    return menu


def label(state: State, command: Command, team: str | None) -> str:
    match command:
        case Move(name):
            way = routes.check_move(*acting(state, name, team), command)
            return f"Move {name} to {way.path[-1]} for {aiming.points(way.price)}"
        case Use(name, key, target):
            seen, unit = acting(state, name, team)
            ability = seen.rules.scenario.abilities.get(key)
            aim = check_use(seen, unit, command)
            assert ability
            price = aiming.points(aiming.price_of(seen, unit, ability, aim) or 0)
            return f"{name}: {ability.name or key}{f' on {target}' if target else ''} for {price}"
        case EndTurn(name):
            return "Commit the plan" if state.rules.planned else f"End {name or team}'s turn"
        case Delay(name):
            return f"{name}: wait until later in the round"
        case Answer(name, accept) if state.question:
            return f"{name}: {'react with' if accept else 'hold back'} {state.question.ability}"
    return str(command.__struct_config__.tag).replace("_", " ").capitalize()
