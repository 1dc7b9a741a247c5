"""What every game and every bot provides, and the little that all games share."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, Protocol, Self

from yazdah.analysis import Analyst
from yazdah.cards import DECK, Card, deck_without, repeated, spoken
from yazdah.core.narration import Narrator
from yazdah.core.options import Options
from yazdah.errors import DealError, MalformedMoveError, YazdahError
from yazdah.support.text import quoted

__all__ = ["Bot"]

Deck = tuple[Card, ...]
HUMAN = "human"
# These need no compiling, so the better one plays for the others until they are ready.
STAND_IN = "easy"
PLAIN_LEVELS = ("random", STAND_IN)
_MOVE_LENGTH = 400


class Dice(Protocol):
    """All that a shuffle needs of randomness. `random.Random` fits, and so does the server's hash stream."""

    def randrange(self, stop: int, /) -> int: ...


class Bot(Protocol):
    """A player that sees one seat's view and nothing else."""

    def choose(self, view: Any, rng: Random) -> Any:
        """One of the view's legal moves. The same view and `rng` give the same move."""


class Round(Protocol):
    """One round with every card known. Immutable: `play` returns the next state."""

    @property
    def number(self) -> int: ...
    @property
    def leader(self) -> int: ...
    @property
    def scores(self) -> tuple[int, ...]:
        """By side, as the round began."""

    @property
    def points(self) -> tuple[int, ...] | None:
        """By side, once the round is counted."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning sides, if this round has ended the match."""

    @property
    def to_act(self) -> tuple[int, ...]: ...

    def read_move(self, move: Any, seat: int | None = None) -> tuple[int, Any]:
        """The seat and the legal move that a move or its text stands for."""

    def play(self, move: Any) -> Self: ...
    def view(self, seat: int | None) -> Any: ...


class Game(Protocol):
    """A game, as the rest of the program sees it."""

    name: str
    title: str
    seat_counts: tuple[int, ...]
    levels: tuple[str, ...]

    @property
    def presets(self) -> Mapping[str, Options]: ...
    @property
    def narrator(self) -> Narrator: ...

    def sides(self, options: Any, players: int) -> tuple[int, ...]:
        """The side of each seat."""

    def shuffle(self, options: Any, players: int, dice: Dice) -> Deck:
        """A deck in the order in which the cards come out, after the opening procedure."""

    def deal(self, options: Any, players: int, deck: Deck, previous: Any) -> Round:
        """The round after `previous`, which is None for the first."""

    def recover_deck(self, players: int, pool: Sequence[Card], moves: Sequence[str]) -> Deck:
        """The deck of a round that was written down at a real table."""

    def bot(self, level: str) -> Bot: ...
    def analyst(self) -> Analyst: ...

    def codec(self) -> Any:
        """The game in numbers, for learning agents: an `adapters.codec.Codec`."""

    def solve(self, state: Any) -> tuple[int, Any]:
        """The round's margin for the side to act and a best move, with every card known; or a YazdahError."""

    def describe_round(self, view: Any) -> dict[str, Any]:
        """The part of a view that every seat shares, for the wire."""

    def describe_seat(self, view: Any | None) -> dict[str, Any]:
        """The rest of a view, for the wire; with None, the same keys before any deal."""


class RandomBot:
    """Plays any legal move, each as likely as the next."""

    def choose(self, view: Any, rng: Random) -> Any:
        return rng.choice(view.legal_moves())


def shuffled(cards: Iterable[Card], dice: Dice) -> list[Card]:
    """Fisher and Yates's shuffle, spelled out because docs/fairness.md promises these very draws."""
    order = list(cards)
    for last in range(len(order) - 1, 0, -1):
        other = dice.randrange(last + 1)
        order[last], order[other] = order[other], order[last]
    return order


def check_deck(deck: Sequence[Card]) -> None:
    if (twice := repeated(deck)) is not None:
        raise DealError(f"the deck has {twice.pretty} twice")
    if len(deck) != len(DECK):
        missing = deck_without(deck)
        hint = f" (it lacks {spoken(missing)})" if len(missing) <= 4 else ""
        raise DealError(f"the deck has {len(deck)} cards, not 52{hint}")


def hands_from(cards: Sequence[Card], size: int, players: int, leader: int) -> tuple[tuple[Card, ...], ...]:
    """Sorted hands by seat, dealt a packet at a time from the leader on."""
    starts = ((seat - leader) % players * size for seat in range(players))
    return tuple(tuple(sorted(cards[start : start + size])) for start in starts)


def scores_after(round_: Round) -> tuple[int, ...]:
    """The scores with this round's points added, if it is counted."""
    if round_.points is None:
        return round_.scores
    return tuple(score + points for score, points in zip(round_.scores, round_.points, strict=True))


def highest(values: Sequence[int]) -> tuple[int, ...]:
    """The places of the highest value."""
    top = max(values)
    return tuple(place for place, value in enumerate(values) if value == top)


def cards_of_move(text: str, pieces: Sequence[str], example: str) -> list[Card]:
    """The cards that the pieces of a move's text name, each once."""
    try:
        if len(text) > _MOVE_LENGTH:
            raise YazdahError("it is too long")
        cards = [Card.parse(piece) for piece in pieces if piece.strip()]
        if len(cards) < len(pieces):
            raise YazdahError(f"a card is missing (write moves like {example})")
        if (twice := repeated(cards)) is not None:
            raise YazdahError(f"it names {twice.pretty} twice")
    except YazdahError as error:
        raise MalformedMoveError(f"{quoted(text)} is not a move: {error}") from None
    return cards
