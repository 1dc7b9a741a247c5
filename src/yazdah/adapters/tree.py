"""One round as a game tree, in which each card is a chance outcome when it comes to be dealt."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple, Self

from yazdah.adapters.codec import codec_of
from yazdah.cards import DECK, Card
from yazdah.core import Round, View
from yazdah.core.codec import Setting
from yazdah.core.dealing import Deck
from yazdah.errors import DealError
from yazdah.support.text import quoted

__all__: list[str] = []


class Node(NamedTuple):
    """`out` is the cards so far, which players see only once all that are `due` have come.

    `chosen` is each seat's actions towards its move, and `state` is None until the first deal is complete.
    """

    setting: Setting
    out: Deck
    due: int
    state: Round | None
    chosen: tuple[tuple[int, ...], ...]

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @property
    def mover(self) -> int | None:
        """None while cards are due, and at the end."""
        to_act = self.state.to_act if self.state and len(self.out) == self.due else ()
        return to_act[0] if to_act else None

    def odds(self) -> list[tuple[Card, float]]:
        game, options, players, *_ = self.setting
        return codec_of(game).dealing.odds(options, players, self.out)

    def check_card(self, card: int) -> None:
        # Only a first deal can rule out a card that is still in the deck.
        if not (card in dict(self.odds()) if self.state is None else 0 <= card < 52 and card not in self.out):
            raise DealError(f"chance outcome {quoted(card)} is impossible here")

    def after_card(self, card: int) -> "Node":
        setting, state, out = self.setting, self.state, (*self.out, DECK[card])
        if len(out) == self.due:
            dealing = codec_of(setting.game).dealing
            state = dealing.supplied(state, out) if state else dealing.begin(setting, out)
        return Node(setting, out, self.due, state, self.chosen)

    def after_choice(self, view: View, chosen: tuple[int, ...]) -> "Node":
        """`chosen` is the actions of the mover, whose view this is, with a legal one added."""
        assert self.state is not None and view.seat is not None
        codec, state, due = codec_of(self.setting.game), self.state, self.due
        if (move := codec.move_of(view, chosen)) is not None:
            state = state.play(move, view.seat)
            chosen = codec.remembered(chosen)
            if (due := codec.dealing.cards_due(self.setting.players, state)) > self.due:
                state = codec.dealing.supplied(state, self.out)
        everyone = (*self.chosen[: view.seat], chosen, *self.chosen[view.seat + 1 :])
        return Node(self.setting, self.out, due, state, everyone)


def root(setting: Setting) -> Node:
    due = codec_of(setting.game).dealing.cards_due(setting.players, None)
    return Node(setting, (), due, None, ((),) * setting.players)


def sampled_path(
    setting: Setting, view: View | None, chosen: tuple[int, ...], cards: int | None, rng: Random
) -> Iterator[tuple[int, Node]]:
    """Each action from the root, with the node that it leads to, on a way to a node that gives this view.

    The way has so many `cards`, or with None all that are due. The view's seat has `chosen` these actions.
    """
    codec, node = codec_of(setting.game), root(setting)
    if view is None:
        for _ in range(cards or 0):
            (card,) = rng.choices(*zip(*node.odds(), strict=True))
            yield card, (node := node.after_card(card))
        return
    deck, moves = codec.dealing.sample_history(view, rng)
    for move in (*moves, None):
        while len(node.out) < min(node.due, cards or node.due):
            card = deck[len(node.out)]
            yield card, (node := node.after_card(card))
        if node.state and node.mover is not None:
            seen = node.state.view(node.mover)
            own = chosen if node.mover == view.seat else ()
            actions = own or (() if move is None else codec.actions_of(seen, move))
            for count, action in enumerate(actions, 1):
                yield action, (node := node.after_choice(seen, actions[:count]))
