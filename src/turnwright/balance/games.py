"""A game with its own rules as the subject of a study."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from hashlib import blake2b
from math import isfinite
from typing import Any, Self

from msgspec import field
from msgspec.structs import replace

from turnwright.balance.statistics import deviation, mean
from turnwright.balance.study import CommandFigures, Finding, Score, Study
from turnwright.balance.subject import Lineup, Opening, Played, Subject
from turnwright.balance.tally import Totals
from turnwright.balance.variants import described
from turnwright.bots import play_out
from turnwright.common.plain import to_json
from turnwright.errors import InputError, hint
from turnwright.game.match import Match
from turnwright.game.outline import AnyGame, outline_of
from turnwright.game.values import Misfit, as_data, tag_of
from turnwright.game.wire import settings_of, with_settings

AnyMatch = Match[Any, Any]


class GameTotals(Totals):
    """Scores are by team, and `uses` by the type of a command and its giver."""

    scores: dict[str, Fraction] = {}
    squared_scores: dict[str, Fraction] = {}
    uses: Counter[tuple[str, str]] = field(default_factory=Counter)


class GameSubject(Subject[AnyMatch, GameTotals]):
    kind = "match"
    default_bot = "random"  # a thousand searched matches would take hours

    def __init__(self, game: AnyGame) -> None:
        teams = Match(game).teams  # also finds what is wrong with the game, before any worker starts
        self.rules = game
        self.name = type(game).__name__
        self.digest = blake2b(to_json([self.name, game.version, settings_of(game)]), digest_size=16).hexdigest()
        self.sides = {team: team for team in teams}
        self.own_modules = [cls.__module__ for cls in reversed(type(game).__mro__)]
        self.command_types = list(outline_of(type(game)).by_tag)
        self.has_scores = "scores" in outline_of(type(game)).has

    def changed(self, values: dict[str, Any]) -> Self:
        settings = settings_of(self.rules)
        for key, value in values.items():
            _set(settings, key, value, self.name)
        try:
            return type(self)(with_settings(self.rules, settings))
        except InputError as error:
            raise InputError(f"{described(values)}: {error}") from None

    def start(self, seed: int) -> AnyMatch:
        return Match(self.rules, seed)

    def play_second(self, fresh: AnyMatch, first: Played[AnyMatch], lineup: Lineup) -> Opening | None:
        """A game has no way to skip a turn, so the opener's bot changes places with that of the next team to act."""
        in_order_of_acting = list(dict.fromkeys(team for team, _ in first.commands))
        if len(fresh.waiting) != 1 or len(self.sides) < 2:
            return None
        opener = fresh.waiting[0].team
        # If the opener won before anyone else could act, the next is the first other team in the list.
        second = next(team for team in (*in_order_of_acting, *self.sides) if team != opener)
        bots = lineup.bots
        if bots[opener] is bots[second]:
            return Opening(opener, second in first.match.winners)  # it would be the same match again
        play_out(fresh, {**bots, opener: bots[second], second: bots[opener]}, max_turns=lineup.max_turns)
        return Opening(opener, second in fresh.winners)

    def new_details(self) -> GameTotals:
        return GameTotals(dict.fromkeys(self.sides, Fraction()), dict.fromkeys(self.sides, Fraction()))

    def count(self, played: Played[AnyMatch], details: GameTotals) -> None:
        for team, command in played.commands:
            details.uses[tag_of(command.__class__), team] += 1
        if not self.has_scores:
            return
        for team, score in played.match.scores().items():
            if not isfinite(score):
                raise InputError(f"{self.name}.scores gave {team} {score}, of which there can be no mean")
            details.scores[team] += Fraction(score)
            details.squared_scores[team] += Fraction(score) ** 2

    def with_details(self, study: Study, details: GameTotals) -> Study:
        def score(team: str) -> Score:
            total, squares = details.scores[team], details.squared_scores[team]
            return Score(mean(total, study.runs), deviation(total, squares, study.runs))

        def command(name: str) -> CommandFigures:
            uses = {team: details.uses[name, team] for team in self.sides}
            return CommandFigures(sum(uses.values()), {team: mean(count, study.runs) for team, count in uses.items()})

        return replace(
            study,
            scores={team: score(team) for team in self.sides} if self.has_scores else {},
            commands={name: command(name) for name in self.command_types},
        )

    def findings(self, study: Study) -> Iterator[Finding]:
        for name, command in study.commands.items():
            if not command.uses:
                yield Finding("unused_command", name, f"The command {name} was never used.")


def _set(settings: dict[str, Any], key: str, value: Any, game: str) -> None:
    """Change a setting, or a part of one, as in `prices.gold` or `hand_sizes.0`."""
    if not settings:
        raise InputError(f"vary {key}: {game} has no settings; make it a @dataclass, whose fields are its settings")
    words = [word.strip() for word in key.split(".")]
    here: Any = settings
    for depth, word in enumerate(words):
        steps = _steps(here)
        if word not in steps:
            parent = ".".join(words[:depth]) or game
            raise InputError(f"vary {key}: {parent} has no {word!r}; {hint(word, steps)}")
        holder, here = here, here[steps[word]]
    try:
        holder[steps[word]] = as_data(value, tagged=True)
    except Misfit as misfit:
        raise InputError(f"vary {misfit.about(key)}") from None


def _steps(data: object) -> dict[str, str | int]:
    """The keys or indexes of plain data, by the word that names each."""
    if isinstance(data, dict):
        return {key: key for key in data}
    return {str(index): index for index in range(len(data))} if isinstance(data, list) else {}
