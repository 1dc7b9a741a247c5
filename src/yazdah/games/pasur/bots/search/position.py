"""From a seat's view to the kernels' arrays. The bots and any analysis start here."""

from collections.abc import Sequence
from functools import lru_cache
from threading import get_ident

import numpy as np

from yazdah.cards import bits_of
from yazdah.core.consistency import check_to_act, impossible
from yazdah.games.pasur.bots.network.weights import Network, seating_name, trained
from yazdah.games.pasur.bots.network.workspace import WORKSPACE, Workspace, aligned_zeros
from yazdah.games.pasur.bots.opponent_model import like_cards, list_choices
from yazdah.games.pasur.bots.search import race, reading, rollouts
from yazdah.games.pasur.bots.search.decision import decide
from yazdah.games.pasur.bots.stakes import set_stakes
from yazdah.games.pasur.kernels.bitsets import CARD_SHIFT
from yazdah.games.pasur.kernels.state import KERNEL_STATE, cards_of, packed, state_before
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.opening import HAND_SIZE, POOL_SIZE
from yazdah.games.pasur.options import PasurOptions
from yazdah.games.pasur.rules import PasurRound, PasurView
from yazdah.games.pasur.snapshot import Snapshot
from yazdah.support.jit import Floats, Record, Records

__all__: list[str] = []


class Search:
    """One position, as the seat to act knows it. With `for_match`, values are of winning the match.

    `seed` has 64 random bits. Only the thread that made a search may use it.
    """

    def __init__(self, view: PasurView, seed: int, for_match: bool = False) -> None:
        check_to_act(view)
        self.exact = view.players == 2 and view.deal == view.deals
        self.network, self.work = equipment(view, for_match)
        self.reading = np.zeros(1, reading.READING)[0]
        if isinstance(view, Snapshot):
            # With no moves to read, every hand is as likely as any other.
            self.reading["before"][:1] = _state_as_it_lies(view)
        else:
            self._replay(view)
        self.state = self.reading["before"][self.reading["plays"]]
        if self.state["over"]:
            raise impossible("with these scores, early_finish would have ended the match")
        self.state["hands"][view.seat], self.state["rng"] = bits_of(view.hand), seed

    def _replay(self, view: PasurView) -> None:
        start, plays = state_before(view), len(view.plays)
        start["pool"], start["dealt"] = bits_of(view.opening), HAND_SIZE * view.players + POOL_SIZE
        start["seat"], start["last_taker"] = view.leader, -1
        # Any cards will do for later deals, so long as each hand gets four.
        start["deck"] = np.arange(52)
        self.reading["before"][:1], self.reading["plays"] = start, plays
        self.reading["moves"][:plays] = [packed(made.move) for made in view.plays]
        reading.replay(self.reading, self.network, self.work)

    def choices(self) -> list[int]:
        """The legal moves, but one only of those that differ in suits that no longer matter."""
        moves: list[int] = self.work["moves"][: list_choices(self.state, self.work)].tolist()
        return moves

    def chances(self, level: Record, worlds: int) -> dict[PasurMove, float]:
        """The moves that a bot of this `LEVEL` may play, after a search of up to so many worlds.

        Like cards share a move evenly, or its suit would show which of them the hand lacks.
        """
        moves = self.choices()
        chances = np.ones(1) if len(moves) == 1 else np.zeros(len(moves))
        if len(moves) > 1:
            decide(self.reading, level, *_arrays(moves, worlds), chances, self.network, self.work)
        return {
            PasurMove(card, cards_of(move)): chance / len(cards)
            for move, chance in zip(moves, chances.tolist(), strict=True)
            if chance and (cards := cards_of(like_cards(self.state, move >> CARD_SHIFT)))
            for card in cards
        }

    def weigh(self, moves: Sequence[int], worlds: int, watched: int | None = None) -> Records:
        """A `RUNNER` for each move. The search stops once the loss of `watched` is known well enough."""
        runners, found, batch = _arrays(moves, worlds)
        runners["watched"] = runners["move"] == watched
        race.weigh(self.reading, runners, found, batch, self.network, self.work)
        return runners

    def sample_worlds(self, count: int) -> Records:
        worlds = np.empty(count, KERNEL_STATE)
        rollouts.sample_worlds(self.reading, worlds, count, self.network, self.work)
        return worlds


def _state_as_it_lies(view: Snapshot) -> Records:
    """As after a replay, the hands and the deck are stand-ins of the right size."""
    states, sides = state_before(view), len(view.scores)
    state = states[0]
    state["pool"], state["seat"], state["deck"] = bits_of(view.pool), view.seat, np.arange(52)
    state["played"], state["dealt"] = len(view.plays), POOL_SIZE + HAND_SIZE * view.players * view.deal
    state["hands"][: view.players] = [(1 << size) - 1 for size in view.hand_sizes]
    state["piles"][:sides], state["surs"][:sides] = list(map(bits_of, view.piles)), view.surs
    state["last_taker"] = -1 if view.last_taker is None else view.last_taker
    return states


def equipment(seen: PasurView | PasurRound, for_match: bool = False) -> tuple[Network, Workspace]:
    """The round's network, and a workspace for this thread. What that remembers only saves time."""
    seating = seating_name(seen.players, len(seen.scores))
    return trained(seating), _workspace(get_ident(), seating, seen.options, tuple(seen.scores), for_match)


@lru_cache(maxsize=8)
def _workspace(
    thread: int, seating: str, options: PasurOptions, scores: tuple[int, ...], for_match: bool
) -> Workspace:
    work = aligned_zeros(WORKSPACE)
    work["caching"] = True
    if for_match:
        set_stakes(work, options, seating)
    return work


def _arrays(moves: Sequence[int], worlds: int) -> tuple[Records, Floats, Records]:
    runners = np.zeros(len(moves), race.RUNNER)
    runners["move"] = moves
    return runners, np.empty((len(moves), worlds)), np.empty(race.BATCH, KERNEL_STATE)
