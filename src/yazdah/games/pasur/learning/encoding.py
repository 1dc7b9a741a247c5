"""Pasur in numbers, for learning agents. docs/environments.md promises the numbering and the layout."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from yazdah.cards import DECK, JACK, Card
from yazdah.core.codec import Codec
from yazdah.core.narration import row
from yazdah.games.pasur.captures import moves_with
from yazdah.games.pasur.learning.dealing import PasurDealing
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.opening import PLAYS_A_ROUND
from yazdah.games.pasur.options import PasurOptions
from yazdah.games.pasur.rules import PasurRound, PasurView
from yazdah.games.pasur.scoring import count_pile, count_so_far

__all__: list[str] = []

_MOST_SURS = PLAYS_A_ROUND // 2


def _captures(card: Card) -> list[PasurMove]:
    """All that the card could ever take. A jack has one capture, which stands for any sweep."""
    moves = moves_with(card, [other for other in DECK if other != card])
    return sorted(moves, key=lambda move: move.taken[::-1])


MOVES = (*map(PasurMove, DECK), *(move for card in DECK for move in _captures(card)))
_ACTIONS = {move: action for action, move in enumerate(MOVES)}
_SWEEPS = {move.card: action for move, action in _ACTIONS.items() if move.taken and move.card.rank == JACK}


def _action(move: PasurMove) -> int:
    return _SWEEPS[move.card] if move.taken and move.card in _SWEEPS else _ACTIONS[move]


class PasurCodec(Codec[PasurOptions, PasurView, PasurMove, PasurRound]):
    action_count = len(MOVES)
    longest_round = PLAYS_A_ROUND
    # batch.py writes the same parts in the same order.
    layout = (
        ("hand", (52,), 0, 1),
        ("pool", (52,), 0, 1),
        ("unseen", (52,), 0, 1),
        ("piles", (4, 52), 0, 1),
        ("played_at", (52,), 0, PLAYS_A_ROUND),
        ("taken_at", (52,), 0, PLAYS_A_ROUND),
        ("surs", (4,), 0, _MOST_SURS),
        ("points", (4,), 0, 127),
        ("needed", (4,), -127, 127),
        ("last_taker", (4,), 0, 1),
        ("leader", (4,), 0, 1),
        ("plays_left", (4,), 0, PLAYS_A_ROUND // 2),
    )

    dealing = PasurDealing()

    def name(self, action: int) -> str:
        move = MOVES[action]
        return f"{move.card}x*" if action in _SWEEPS.values() else str(move)

    def legal_actions(self, view: PasurView, chosen: Sequence[int]) -> list[int]:
        return [] if chosen else sorted(map(_action, view.legal_moves()))

    def move_of(self, view: PasurView, chosen: Sequence[int]) -> PasurMove:
        move = MOVES[chosen[0]]
        return moves_with(move.card, view.pool)[0] if move.card in _SWEEPS else move

    def remembered(self, chosen: tuple[int, ...]) -> tuple[int, ...]:
        return ()

    def actions_of(self, view: PasurView, move: PasurMove) -> tuple[int, ...]:
        return (_action(move),)

    def observe(self, view: PasurView, chosen: Sequence[int], parts: Mapping[str, NDArray[np.int8]]) -> None:
        for name, cards in (("hand", view.hand), ("pool", view.pool), ("unseen", view.unseen)):
            parts[name][list(cards)] = 1
        for number, play in enumerate(view.plays, 1):
            parts["played_at"][play.move.card] = number
            for card in play.move.taken:
                parts["taken_at"][card] = number
        seat, sides = view.seat or 0, len(view.piles)
        for place in range(sides):
            side = (view.sides[seat] + place) % sides
            count = count_so_far(view.options, view.piles[side], view.surs[side])
            parts["piles"][place, list(view.piles[side])] = 1
            parts["surs"][place] = view.surs[side]
            parts["points"][place] = min(view.points[side] if view.points else count.total, 127)
            parts["needed"][place] = max(-127, min(view.options.target - view.scores[side], 127))
            parts["last_taker"][place] = side == view.last_taker
        for place in range(view.players):
            turn = (seat + place - view.leader) % view.players
            parts["leader"][place] = turn == 0
            parts["plays_left"][place] = PLAYS_A_ROUND // view.players - len(view.plays[turn :: view.players])

    def position_lines(self, view: PasurView, chosen: Sequence[int]) -> list[str]:
        sides = [
            f"Side {side}: surs {surs}{', took last' * (side == view.last_taker)}, pile {row(sorted(pile))}"
            for side, (surs, pile) in enumerate(zip(view.surs, view.piles, strict=True))
        ]
        return [f"Deal {view.deal} of {view.deals}, pool {row(sorted(view.pool))}", *sides]

    def history_lines(self, view: PasurView) -> list[str]:
        plays = " ".join(str(play.move) for play in view.plays)
        return [f"Opening: {row(sorted(view.opening))}", f"Plays: {plays}"]

    def point_range(self, options: PasurOptions) -> tuple[int, int]:
        return 0, count_pile(options, DECK, _MOST_SURS, most_clubs=True).total
