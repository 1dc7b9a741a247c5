"""What all games share: the protocols, and the players that every game has."""

from random import Random

from yazdah.core.consistency import check_cards, check_to_act, impossible
from yazdah.core.protocols import Bot, MoveT
from yazdah.core.protocols import Game as Game
from yazdah.core.protocols import Round as Round
from yazdah.core.protocols import View as View

__all__ = ["Bot"]

HUMAN = "human"
# These need no compiling, so the better one plays for the others until they are ready.
STAND_IN = "easy"
PLAIN_LEVELS = ("random", STAND_IN)


class RandomBot:
    """Plays any legal move, each as likely as the next."""

    def choose(self, view: View[MoveT], rng: Random) -> MoveT:
        check_cards(view.hand)
        if not (moves := view.legal_moves()):
            check_to_act(view)
            raise impossible("the seat to act has no move")
        return rng.choice(moves)
