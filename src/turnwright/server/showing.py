"""What one token is shown of a match. Everything here goes through what its team knows."""

from collections.abc import Iterable

from msgspec.structs import replace

from turnwright.battle import Battle
from turnwright.commands import Redo, Undo
from turnwright.errors import Refused
from turnwright.events import AnyEvent
from turnwright.protocol import (
    AbilityCard,
    Foreseen,
    Menu,
    Offer,
    Outlook,
    Refusal,
    Rules,
    State,
    StatusCard,
    Update,
    WhatIf,
)
from turnwright.scenario.abilities import Ability
from turnwright.scenario.scenario import Scenario
from turnwright.server.records import Role
from turnwright.server.stage import Now, Stage


def viewer_of(role: Role) -> str:
    if role.viewer is None:
        raise Refused("not_allowed", "this match has no spectators, so only its seats may see it")
    return role.viewer


def position(stage: Stage, role: Role) -> int:
    return stage.standing.positions[viewer_of(role)]


def lines(events: Iterable[AnyEvent]) -> tuple[str, ...]:
    return tuple(map(str, events))


def state(stage: Stage, role: Role, now: Now, *, full: bool) -> State:
    battle, clocks, decision = stage.battle, stage.standing.clocks, stage.decision(role.team)
    lean = State(
        team=role.team,
        position=position(stage, role),
        turn=decision.id if decision else None,
        legal=tuple(battle.legal(role.team)) if decision and not clocks.paused else (),
        waiting=stage.waited(now),
        banks={team: clock.bank for team, clock in stage.clocks(now).teams.items()} if stage.setup.bank_seconds else {},
        paused=clocks.paused,
        absent=clocks.absent,
        now=now.unix,
        over=battle.over,
        winners=tuple(battle.winners),
    )
    if not full:
        return lean
    rate = stage.tick_rate if clocks.running else 0
    # While gauges fill, time passes before any command can arrive, and that cannot be taken back.
    undoer = None if clocks.paused or rate else role.team
    return replace(
        lean,
        view=battle.view(role.viewer or None),
        labels=tuple(map(battle.label, lean.legal)),
        can_undo=undoer is not None and stage.allows(Undo(), undoer),
        can_redo=undoer is not None and stage.allows(Redo(), undoer),
        tick_at=clocks.time_of_tick(0, rate) + now.downtime if rate else None,
    )


def update(stage: Stage, role: Role, events: tuple[AnyEvent, ...], now: Now, *, full: bool) -> Update:
    return Update(events, state(stage, role, now, full=full), lines(events) if full else None)


def outlook(stage: Stage, role: Role, turns: int) -> Outlook:
    battle, decision = stage.battle, stage.decision(role.team)
    units = decision.units if decision and decision.kind != "answer" else ()
    menus = {unit: Menu(tuple(battle.options(unit)), tuple(battle.moves(unit).items())) for unit in units}
    return Outlook(position(stage, role), menus, tuple(battle.forecast(turns, team=viewer_of(role) or None)))


def foreseen(battle: Battle, team: str, question: WhatIf, at: int) -> Foreseen:
    try:
        preview = battle.preview(question.command, team)
        forecast = battle.forecast(question.forecast, question.command, team) if question.forecast else ()
    except Refused as refused:
        return Foreseen(at, refusal=Refusal(refused.code, refused.message))
    return Foreseen(at, preview, tuple(forecast))


def offer(name: str, scenario: Scenario) -> Offer:
    return Offer(
        name=name,
        title=scenario.name or name,
        description=scenario.description,
        teams=tuple(team.name for team in scenario.teams),
        model=scenario.turns.model,
        fog=scenario.fog is not None,
        kinds=tuple(scenario.kinds),
    )


def rules(stage: Stage) -> Rules:
    setup, scenario = stage.setup, stage.battle.scenario
    return Rules(
        scenario=offer(setup.scenario, scenario),
        abilities={key: _card(key, ability) for key, ability in scenario.abilities.items()},
        statuses={key: StatusCard(each.name or key, each.description) for key, each in scenario.statuses.items()},
        ticks_per_second=scenario.turns.ticks_per_second,
        turn_seconds=setup.turn_seconds,
        bank_seconds=setup.bank_seconds,
        forfeit_after=setup.forfeit_after,
        bots=setup.bots,
    )


def _card(key: str, ability: Ability) -> AbilityCard:
    return AbilityCard(
        name=ability.name or key,
        description=ability.description,
        cost=ability.listed_cost,
        pools=ability.pools,
        takes_all=ability.takes_all,
        cooldown=ability.cooldown,
        charge=ability.charge,
        targets=ability.targets,
        range=ability.range,
        min_range=ability.min_range,
        area=ability.area,
        hit=ability.hit,
        reaction=ability.reaction.on if ability.reaction else None,
    )
