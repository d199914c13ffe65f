"""One test that every scenario must pass in every turn model, with and without fog."""

import os
import pickle
import random

import pytest
from arena import DATA, MODELS, reloaded

import turnwright as tw
from turnwright import events
from turnwright.files.matches import first_difference
from turnwright.files.scenarios import bundled

SEEDS = int(os.environ.get("TURNWRIGHT_CONTRACT_SEEDS", "1"))


def everything(model, fog):
    document = tw.load_scenario(DATA / "everything.toml").to_dict()
    document["turns"] |= {"model": "gauge", "mode": "active"} if model == "active" else {"model": model}
    return document | ({"fog": {"sight": 2}} if fog else {})


SOURCES = {name: name for name in bundled()} | {name: DATA / f"{name}.toml" for name in ("duel", "ford-ambush")}
SOURCES |= {
    f"{model}{' in fog' * fog}": everything(model, fog) for model in [*MODELS, "active"] for fog in (False, True)
}


class Drawing:
    """The board as a renderer would keep it, from one team's events alone."""

    def __init__(self, team):
        self.team, self.units, self.cells = team, {}, set()

    def hear(self, event):
        match event.as_seen_by(self.team):
            case events.Restored(name, None) | events.LostSight(name):
                del self.units[name]
            case events.Arrived(name, view=view) | events.Sighted(name, view) | events.Restored(name, view):
                self.units[name] = {"at": view.at, "hp": view.hp, "team": view.team, "fate": view.fate}
            case events.Moved(name, path):
                assert self.units[name]["at"] == path[0]
                self.units[name]["at"] = path[-1]
            case events.Damaged(name, hp=hp) | events.Healed(name, hp=hp):
                self.units[name]["hp"] = hp
            case events.ChangedTeam(name, team):
                self.units[name]["team"] = team
            case events.Fell(name):
                self.units[name]["fate"] = "fallen"
            case events.Withdrew(name, fate):
                self.units[name]["fate"] = fate
            case events.SightChanged(gained, lost):
                self.cells = self.cells - set(lost) | {(x, y) for x, y, _ in gained}

    def check(self, view):
        assert self.units == {
            u.id: {"at": u.at, "hp": u.hp, "team": u.team, "fate": u.fate} for u in view.units.values()
        }
        assert self.cells == set((view.map and view.map.visible) or ())


def stray_command(battle, chance):
    name, other = chance.choice(list(battle.units)), chance.choice(list(battle.units))
    cell, ability = (chance.randrange(8), chance.randrange(6)), chance.choice(list(battle.scenario.abilities))
    return chance.choice([tw.Move(name, cell), tw.Use(name, ability, other), tw.Answer(name, True), tw.Delay(name)])


def step(battle, chance):
    legal, before = battle.legal(), battle.digest()
    assert bool(legal) == bool(battle.waiting) != (battle.clock_runs and not battle.waiting)
    for command in legal:
        battle.check(command)
    for command in chance.sample(legal, min(2, len(legal))):
        assert battle.label(command)
        assert all(sum(odds.values()) == 1 for odds in battle.preview(command).odds.values())
        battle.forecast(3, command)
    for decision in battle.waiting:
        battle.check(tw.bots.greedy(battle, decision.team), decision.team)
        battle.imagine(decision.team).legal()
    stray = stray_command(battle, chance)
    if stray not in legal and not (
        isinstance(stray, tw.Use) and battle.scenario.abilities[stray.ability].targets in ("self", "cell", "free_cell")
    ):
        with pytest.raises(tw.Refused):
            battle.play(stray)
    assert battle.digest() == before

    if battle.clock_runs and (not legal or chance.random() < 0.3):
        command = tw.Advance(chance.randint(1, (battle.due_in or 0) + 2))
    elif chance.random() < 0.05:
        command = tw.Pass(chance.choice(battle.waiting).team)
    else:
        sort = chance.choice(list(dict.fromkeys(map(type, legal))) + [tw.Use] * 3)
        command = chance.choice([each for each in legal if type(each) is sort] or legal)
    twins = [battle.copy(), reloaded(battle)]
    told = battle.play(command)
    after = battle.digest()
    assert all(twin.play(command) == told and twin.digest() == after for twin in twins)
    assert all(map(str, told))
    try:
        battle.undo(battle.last.team)
    except tw.Refused:
        return
    assert battle.digest() == before or battle.log[-2].team is None
    battle.redo()
    assert battle.digest() == after


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("name", SOURCES)
def test_random_play_keeps_the_contract(name, seed, tmp_path):
    battle, chance = tw.Battle(tw.load_scenario(SOURCES[name]), seed), random.Random(f"{name} {seed}")
    drawings = [Drawing(team) for team in [None, *(team.name for team in battle.scenario.teams)]]
    for drawing in drawings:
        for event in battle.last.events:
            drawing.hear(event)
        battle.subscribe(drawing.hear)
    while not battle.over and battle.played < 120:
        step(battle, chance)
        for drawing in drawings:
            drawing.check(battle.view(drawing.team))
        cells = [unit.at for unit in battle.units.values() if unit.at and not unit.fate]
        assert len(cells) == len(set(cells))
    tw.save_match(battle, tmp_path / "match.json")
    saved = tw.load_match(tmp_path / "match.json")
    assert (saved.log, saved.digest(), first_difference(saved)) == (battle.log, battle.digest(), None)
    assert pickle.loads(pickle.dumps(battle)).digest() == battle.digest()
