"""What two Pasur moves come to, played to the round's end. It shares no code with the review's reasons."""

from dataclasses import replace
from random import Random

import numpy as np

from yazdah.cards import Card, bits_of
from yazdah.games.pasur import PasurMove, PasurView
from yazdah.games.pasur.bots.network.beliefs import play_observed
from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import Workspace
from yazdah.games.pasur.bots.opponent_model import model_move
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.kernels.bitsets import CARD_SHIFT, CLUBS, EVERY_CARD
from yazdah.games.pasur.kernels.state import packed
from yazdah.support.jit import Floats, Ints, Records, leaf

_PARTS = ("clubs", "surs", "cards", "last_capture")
_BATCH, _MOST = 400, 4000


@leaf
def finish_rounds(states: Records, first: int, leftovers: Ints, network: Network, work: Workspace) -> None:
    for number in range(len(states)):
        state, move = states[number], first
        while True:
            leftovers[number] = state.pool ^ (move & EVERY_CARD or 1 << (move >> CARD_SHIFT))
            play_observed(state, move, network, work)
            if state.over:
                break
            if state.dealt == 52:
                state.greedy = 0
            move = model_move(state, network, work)


def endings(search: Search, moves: tuple[PasurMove, ...]) -> list[tuple[Records, Ints]]:
    worlds = search.sample_worlds(1 if search.exact else _BATCH)
    found = [(worlds.copy(), np.zeros(len(worlds), np.int64)) for _ in moves]
    for move, (states, leftovers) in zip(moves, found, strict=True):
        finish_rounds(states, packed(move), leftovers, search.network, search.work)
    return found


def parts_of_loss(view: PasurView, better: PasurMove, worse: PasurMove, rng: Random) -> dict[str, float]:
    """For two players. Worlds are added until one part clearly leads, whichever that is."""
    search = Search(replace(view, options=replace(view.options, early_finish=False)), rng.getrandbits(64))
    gaps = np.empty((0, len(_PARTS)))
    while True:
        gaps = np.concatenate([gaps, _gaps(view, *endings(search, (better, worse)))])
        leads = gaps[:, [gaps.mean(axis=0).argmax()]] - gaps
        if len(gaps) >= _MOST or all(leads.mean(axis=0) >= 2.5 * leads.std(axis=0) / len(gaps) ** 0.5):
            return dict(zip(_PARTS, gaps.mean(axis=0).tolist(), strict=True))


def _gaps(view: PasurView, better: tuple[Records, Ints], worse: tuple[Records, Ints]) -> Floats:
    """By world and part. The leftovers count as the last capture's where that changes hands."""
    options, seat, changed = view.options, view.to_act[0], better[0]["last_taker"] != worse[0]["last_taker"]

    def lead(piles: Ints, cards: int) -> Ints:
        held = np.bitwise_count(piles & cards).astype(np.int64)
        return held[:, seat] - held[:, 1 - seat]

    def clubs_and_cards(piles: Ints) -> tuple[Ints, Ints]:
        worths = {"AC AD AH AS JC JD JH JS": 1, "2C": 2, "TD": options.ten_of_diamonds}
        cards = (worth * lead(piles, bits_of(map(Card.parse, key.split()))) for key, worth in worths.items())
        return 7 * np.sign(lead(piles, CLUBS)), np.sum(list(cards), axis=0)

    def margins(states: Records, leftovers: Ints) -> Floats:
        clubs, cards = clubs_and_cards(states["piles"] & ~np.where(changed, leftovers, 0)[:, None])
        surs = options.sur_points * (states["surs"][:, seat] - states["surs"][:, 1 - seat])
        return np.column_stack([clubs, surs, cards, sum(clubs_and_cards(states["piles"])) - clubs - cards])

    return margins(*better) - margins(*worse)


def gain_in_race(view: PasurView, better: PasurMove, worse: PasurMove, rng: Random) -> float:
    """How much more often the mover ends the match early, and the other does not, after the better move."""
    seat, ends = view.to_act[0], endings(Search(view, rng.getrandbits(64), True), (better, worse))
    first, second = (
        np.mean((states["played"] < 48) * np.where(states["last_taker"] == seat, 1, -1)) for states, _ in ends
    )
    return float(first - second)
