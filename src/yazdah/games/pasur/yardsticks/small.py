"""Cut-down Pasur for two: the `basic` rules on a few cards, so that a whole game tree fits in memory."""

from dataclasses import dataclass

from yazdah.cards import parse_cards, repeated
from yazdah.core.dealing import Deck, hands_from
from yazdah.errors import SetupError
from yazdah.games.pasur.opening import HAND_SIZE
from yazdah.games.pasur.options import FULL, PasurOptions, Shape
from yazdah.games.pasur.rules import Cards, PasurRound

__all__: list[str] = []


@dataclass(frozen=True)
class SmallOptions(PasurOptions):
    """The opening `pool` is fixed. The last deal shares out what is left, so its hands may be smaller."""

    shape: Shape = FULL
    pool: Cards = ()

    def __post_init__(self) -> None:
        """`small_options` checks what can be set."""

    @property
    def _shape(self) -> Shape:
        return self.shape


def small_options(cards: str, pool: str, hand_size: int) -> SmallOptions:
    """The game that deals `cards`, with `pool` face up."""
    deck, opening = tuple(sorted(parse_cards(cards))), parse_cards(pool)
    if twice := repeated(deck + opening):
        raise SetupError(f"the cards and the pool have {twice.pretty} twice")
    if not 2 <= hand_size <= HAND_SIZE:
        raise SetupError(f"hand_size must be from 2 to {HAND_SIZE}, not {hand_size}")
    if len(deck) % 2 or len(deck) < 2 * hand_size:
        raise SetupError(
            f"hands of {hand_size} need an even number of cards from {2 * hand_size}, not {len(deck)}"
        )
    return SmallOptions(shape=Shape(deck, hand_size, len(deck)), pool=opening)


def first_state(
    options: PasurOptions,
    deck: Deck,
    pool: Cards,
    leader: int = 0,
    scores: tuple[int, ...] = (0, 0),
    number: int = 1,
) -> PasurRound:
    """A round for two of any shape, dealt from a deck that leaves out the pool."""
    size = options._shape.hand_size
    return PasurRound(
        options=options,
        players=2,
        number=number,
        leader=leader,
        scores=scores,
        opening=pool,
        plays=(),
        pool=pool,
        piles=((), ()),
        surs=(0, 0),
        last_taker=None,
        leftovers=(),
        count=None,
        hands=hands_from(deck, size, 2, leader),
        stock=deck[2 * size :],
    )
