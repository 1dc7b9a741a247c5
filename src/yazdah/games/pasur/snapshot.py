"""A view with no history: what lies before a player who walks up to a table in mid-round."""

from dataclasses import dataclass

from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.opening import POOL_SIZE
from yazdah.games.pasur.options import PasurOptions
from yazdah.games.pasur.rules import Cards, PasurView, Play

__all__: list[str] = []


@dataclass(frozen=True, slots=True)
class Snapshot(PasurView):
    """Seat 0 is to act. `opening` and `plays` are stand-ins: the right cards, in no true order.

    So all that counts them or asks what is unseen works, and a search must not read them as moves.
    """

    @staticmethod
    def of(
        options: PasurOptions,
        players: int,
        hand: Cards,
        pool: Cards,
        piles: tuple[Cards, ...],
        surs: tuple[int, ...],
        scores: tuple[int, ...],
        last_taker: int | None,
    ) -> "Snapshot":
        shown = (*pool, *(card for pile in piles for card in pile))
        leader = (POOL_SIZE - len(shown)) % players
        plays = tuple(
            Play((leader + turn) % players, PasurMove(card), None)
            for turn, card in enumerate(shown[POOL_SIZE:])
        )
        return Snapshot(
            options=options,
            players=players,
            number=1,
            leader=leader,
            scores=scores,
            opening=shown[:POOL_SIZE],
            plays=plays,
            pool=pool,
            piles=piles,
            surs=surs,
            last_taker=last_taker,
            leftovers=(),
            count=None,
            seat=0,
            hand=hand,
        )
