"""The short lines that show a reason at work. They come from play-outs, never from the real hidden cards."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from yazdah.analysis import Line
from yazdah.games.pasur.kernels.bitsets import CARD_SHIFT, EVERY_CARD
from yazdah.games.pasur.kernels.state import unpacked
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.review.playouts import Flags, Trial, turns_in_sight
from yazdah.games.pasur.rules import PasurView
from yazdah.support.jit import Records

__all__: list[str] = []

# A line is not called likely unless its event comes about in such a share of the play-outs.
_LIKELY = 0.12


def proofs(trial: Trial, playouts: Sequence[Records], events: Sequence[Flags]) -> tuple[Line, ...]:
    """For the better move and the worse. `events` marks, by play-out and turn, the moves that decide."""
    if trial.exact:
        found = [_to_the_last(each[0], marks[0]) for each, marks in zip(playouts, events, strict=True)]
    elif len(trial.views) > 1:
        # The reply's card might lie in a pile that was only guessed.
        return ()
    else:
        found = [
            _likeliest(trial, playouts[at], events[at] & whose, events[1 - at] & whose)
            for at, whose in enumerate((trial.ours, ~trial.ours))
        ]
    return tuple(
        Line(tuple(map(unpacked, moves)), tuple(trial.seats[: len(moves)]), trial.exact)
        for moves in found
        if moves
    )


def _to_the_last(playout: Records, events: Flags) -> list[int]:
    """Up to the last event, or the round's end if there is none."""
    turns = np.flatnonzero(events)[-1] + 1 if events.any() else playout["turns"]
    moves: list[int] = playout["moves"][:turns].tolist()
    return moves


def _likeliest(trial: Trial, playouts: Records, events: Flags, otherwise: Flags) -> list[int]:
    """The commonest way to the event by the mover's next turn, in worlds where the other move has none."""
    soon = turns_in_sight(playouts) & (np.arange(events.shape[1]) <= trial.view.players)
    events = events & soon
    worlds = np.flatnonzero(events.any(axis=1) & ~events[:, 0] & ~(otherwise & soon).any(axis=1))
    if len(worlds) < _LIKELY * len(playouts):
        return []
    lines = [tuple(playouts["moves"][world, : events[world].argmax() + 1].tolist()) for world in worlds]
    endings, whole = Counter(map(_ending, lines)), Counter(lines)
    return list(max(whole, key=lambda line: (endings[_ending(line)], whole[line])))


def _ending(line: tuple[int, ...]) -> tuple[int, int, int]:
    """The last move, whatever its card's suit."""
    return len(line), line[-1] >> CARD_SHIFT + 2, line[-1] & EVERY_CARD


def until_a_finish(view: PasurView, line: Line) -> Line:
    """A line that was played with `early_finish` set aside stops where that would end the match."""
    if view.options.early_finish:
        state = view.sample(Random(0))
        for turn, move in enumerate(line.moves, 1):
            assert isinstance(move, PasurMove)
            # With a card to spare in each hand, so that no deal ends.
            state = replace(state, hands=((move.card, view.hand[0]),) * view.players).play(move)
            if state.count:
                return Line(line.moves[:turn], line.seats[:turn], line.exact)
    return line
