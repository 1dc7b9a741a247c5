"""Any position, as one seat knows it, and its moves ranked."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Self

from yazdah.cards import Card
from yazdah.core import Game
from yazdah.core.consistency import check_to_act
from yazdah.core.dealing import Deck
from yazdah.core.details import HAND, Details
from yazdah.core.options import Options
from yazdah.core.positions import Advice, AdvisedMove, GamePosition, HasPositions
from yazdah.core.protocols import View
from yazdah.core.wire import AdvisedMoveJson, RankingJson
from yazdah.errors import SetupError
from yazdah.faults import coded
from yazdah.games import GAMES, find_game
from yazdah.match import Match
from yazdah.reviewing import analyst_of, reason_keys

__all__ = ["Advice", "AdvisedMove", "Position", "advise"]


@dataclass(init=False, unsafe_hash=True)
class Position:
    """What the seat to act knows, with no history. It is seat 0, of side 0; the others follow in turn.

    `details` are whatever else is known, as values or as typed text: docs/advice.md lists them.
    A position that cannot arise is a YazdahError that names the conflict.
    """

    game: str
    options: Options
    players: int
    hand: Deck
    details: Mapping[str, object] = field(hash=False)

    def __init__(
        self,
        game: str,
        hand: str | Iterable[Card | str],
        *,
        players: int | None = None,
        rules: str = "basic",
        options: Mapping[str, object] | None = None,
        **details: object,
    ) -> None:
        match: Match = Match(game, players, rules=rules, options=options)
        self.game, self.options, self.players = match.game, match.options, len(match.players)
        found = positions_in(find_game(game))
        given = Details.read((HAND, *found.details), {"hand": hand, **details}, len(match.scores))
        self.hand = given.cards.pop("hand", ())
        self.details = given.by_name()
        self._own: GamePosition = found.position(self.options, self.players, self.hand, given)

    @classmethod
    def from_view(cls, view: View) -> Self:
        """All that this seat knows, but the order in which the cards were played."""
        check_to_act(view)
        game = next(game for game in GAMES.values() if isinstance(view.options, type(game.presets["basic"])))
        players, details = positions_in(game).details_of(view)
        return cls(
            game.name, view.hand, players=players, rules="basic", options=view.options.as_dict(), **details
        )

    def __reduce__(self) -> tuple[object, ...]:
        """Only what was given is stored, so that a pickle outlasts any change to the rest."""
        return _restored, (self.game, self.hand, self.players, self.options.as_dict(), self.details)


def _restored(
    game: str, hand: Deck, players: int, options: dict[str, object], details: dict[str, object]
) -> Position:
    return Position(game, hand, players=players, rules="basic", options=options, **details)


def advise(position: Position, seed: int = 0) -> Advice:
    """Rank the position's moves. The same position and seed give the same advice."""
    return position._own.advice(Random(f"advice {seed}"))


def positions_in(game: Game) -> HasPositions[Options, View, object]:
    if not isinstance(game, HasPositions):
        raise coded(SetupError, "no_advice", game=game.name, title=game.title)
    return game


def hands_in(position: Position) -> set[Deck]:
    """The hand as it was given, and as it is after any moves that were tried from there."""
    return {position.hand, position._own.held}


def advice_keys(position: Position, advice: Advice) -> RankingJson:
    """For JSON; docs/advice.md lists the keys."""
    return {
        "moves": list(map(_move_keys, advice.moves)),
        "best": str(advice.best),
        "expected": round(advice.expected, 3),
        "exact": advice.exact,
        "assumed": list(map(reason_keys, advice.assumed)),
        "engine": analyst_of(find_game(position.game)).engine,
    }


def _move_keys(advised: AdvisedMove) -> AdvisedMoveJson:
    keys = AdvisedMoveJson(
        move=str(advised.move),
        loss=round(advised.loss, 3),
        error=round(advised.error, 3),
        reason=reason_keys(advised.reason) if advised.reason else None,
    )
    if advised.chances:
        keys["chances"] = [round(chance, 4) for chance in advised.chances]
    if advised.winning is not None:
        keys["winning"] = round(advised.winning, 3)
    return keys
