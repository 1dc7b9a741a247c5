"""The gap between two moves, split into the parts of the count."""

from functools import cache
from typing import Literal, NamedTuple, get_args

import numpy as np

from yazdah.cards import DECK, Card
from yazdah.games.pasur.kernels.bitsets import CLUBS
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.options import PasurOptions
from yazdah.games.pasur.review.playouts import Trial
from yazdah.games.pasur.scoring import CLUBS_POINTS, count_pile
from yazdah.support.jit import Floats, Ints, Records

__all__: list[str] = []

Part = Literal["clubs", "surs", "cards", "last_capture"]
PARTS: tuple[Part, ...] = get_args(Part)
_ALL_CLUBS = CLUBS.bit_count()
# Play-outs are added until the largest part leads by so many standard errors.
_CLEARLY = 1.5
_MOST_BATCHES, _POOLED_BATCHES = 4, 2


class Split(NamedTuple):
    """The play-outs of both moves, and by part the points of margin that the better one gains."""

    better: Records
    worse: Records
    parts: dict[Part, float]


def split(trial: Trial, better: PasurMove, worse: PasurMove) -> Split:
    gaps = []
    for number in range(_MOST_BATCHES if len(trial.views) == 1 else _POOLED_BATCHES):
        gaps.append(_gaps(trial, trial.batch(better, number), trial.batch(worse, number)))
        found = np.concatenate(gaps)
        means = found.mean(axis=0)
        leads = found[:, [means.argmax()]] - found
        is_clear = leads.mean(axis=0) >= _CLEARLY * leads.std(axis=0) / np.sqrt(len(found))
        if is_clear.all() or not trial.has_batch(number + 1):
            break
    first, second = (
        np.concatenate([trial.batch(move, number) for number in range(len(gaps))]) for move in (better, worse)
    )
    return Split(first, second, dict(zip(PARTS, means.tolist(), strict=True)))


def _gaps(trial: Trial, better: Records, worse: Records) -> Floats:
    """By world and part. The leftovers are a part of their own where the last capture changes hands."""
    options, sides = trial.view.options, len(trial.view.scores)
    shares = np.where(np.arange(sides) == trial.side, 1, -1 / (sides - 1))
    ends = better["end"], worse["end"]
    changes_hands = (ends[0]["last_taker"] == trial.side) != (ends[1]["last_taker"] == trial.side)

    def margins(playouts: Records) -> Floats:
        piles = playouts["end"]["piles"][:, :sides]
        captured = piles & ~(playouts["leftovers"] * changes_hands)[:, None]
        to_come = _clubs_to_come(piles)
        clubs, cards = CLUBS_POINTS * _most_clubs(options, captured, to_come), _points(options, captured)
        in_all = CLUBS_POINTS * _most_clubs(options, piles, to_come) + _points(options, piles)
        surs = options.sur_points * playouts["end"]["surs"][:, :sides]
        return np.stack([part @ shares for part in (clubs, surs, cards, in_all - clubs - cards)], axis=1)

    return margins(better) - margins(worse)


def chance_of_clubs(trial: Trial, playouts: Records) -> float:
    """That the mover's side gets the points for the most clubs."""
    piles = playouts["end"]["piles"][:, : len(trial.view.scores)]
    return float(_most_clubs(trial.view.options, piles, _clubs_to_come(piles))[:, trial.side].mean())


@cache
def scoring_cards(options: PasurOptions) -> dict[Card, int]:
    return {card: points for card in DECK if (points := count_pile(options, [card]).total)}


def _points(options: PasurOptions, piles: Ints) -> Ints:
    scoring = scoring_cards(options)
    return np.dot(piles[..., None] >> np.array(list(scoring)) & 1, list(scoring.values()))  # type: ignore[no-any-return]


def _clubs_to_come(piles: Ints) -> Ints:
    taken: Ints = np.bitwise_count(piles & CLUBS).sum(axis=1, dtype=np.int64)
    return _ALL_CLUBS - taken


def _most_clubs(options: PasurOptions, piles: Ints, to_come: Ints) -> Floats:
    """By play-out and side, the chance of the points for clubs."""
    counts = np.column_stack([to_come, np.bitwise_count(piles & CLUBS)])
    _, firsts, places = np.unique(counts @ 16 ** np.arange(counts.shape[1]), True, True)
    to_third = options.clubs_tie == "third" and piles.shape[1] == 3
    return np.array([_race(tuple(held), left, to_third) for left, *held in counts[firsts].tolist()])[places]


@cache
def _race(held: tuple[int, ...], to_come: int, to_third: bool) -> Floats:
    """Each club to come is as likely to go to one side as to another."""
    if to_come:
        ways = ((*held[:side], count + 1, *held[side + 1 :]) for side, count in enumerate(held))
        return np.mean([_race(way, to_come - 1, to_third) for way in ways], axis=0)  # type: ignore[no-any-return]
    most = np.array(held) == max(held)
    return np.array(most if most.sum() == 1 else ~most & to_third, np.float64)
