"""Chor Voli in numbers, for learning agents. docs/environments.md promises the numbering and the layout."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from yazdah.core.codec import Codec
from yazdah.core.narration import row
from yazdah.games.chorvoli.arranging import groups_in
from yazdah.games.chorvoli.groups import GROUP_SIZE, Group
from yazdah.games.chorvoli.learning.dealing import ChorVoliDealing
from yazdah.games.chorvoli.notation import MOST_GROUPS, Arrangement
from yazdah.games.chorvoli.options import ChorVoliOptions
from yazdah.games.chorvoli.rules import HAND_SIZE, PLAYERS, Cards, ChorVoliRound, ChorVoliView

__all__: list[str] = []

_TRIPLES = tuple(combinations(range(HAND_SIZE), GROUP_SIZE))
_ACTIONS = {places: action for action, places in enumerate(_TRIPLES)}
_MASKS = tuple(sum(1 << place for place in places) for places in _TRIPLES)
_STOP = len(_TRIPLES)
# A set of actions is an int with a bit for each. These are the triples that can follow each action.
_APART = (*(sum(1 << n for n, other in enumerate(_MASKS) if not mask & other) for mask in _MASKS), 0)


def _action(hand: Cards, group: Group) -> int:
    return _ACTIONS[tuple(sorted(map(hand.index, group)))]


def _groups(hand: Cards, chosen: Sequence[int]) -> tuple[Group, ...]:
    return tuple(tuple(hand[place] for place in _TRIPLES[action]) for action in chosen if action != _STOP)


def _members(actions: int) -> Iterator[int]:
    while actions:
        yield (actions & -actions).bit_length() - 1
        actions &= actions - 1


def _holds(actions: int, size: int) -> bool:
    """Whether so many of these triples share no card."""
    if size <= 1:
        return size <= 0 or actions != 0
    while actions:
        last = actions.bit_length() - 1
        if _holds(actions & _APART[last], size - 1):
            return True
        actions ^= 1 << last
    return False


@lru_cache(maxsize=256)
def _hand_actions(hand: Cards) -> tuple[int, int]:
    """The triples that are groups, and how many of them the hand can lay."""
    groups = set(groups_in(hand))
    actions = sum(1 << n for n, triple in enumerate(combinations(hand, GROUP_SIZE)) if triple in groups)
    return actions, next(size for size in range(MOST_GROUPS, 0, -1) if _holds(actions, size))


def _open_actions(hand: Cards, chosen: Sequence[int]) -> int:
    """The groups that share no card with those chosen."""
    actions, _ = _hand_actions(hand)
    for action in chosen:
        actions &= _APART[action]
    return actions


@lru_cache(maxsize=4096)
def _next_actions(hand: Cards, fewer_groups: bool, chosen: tuple[int, ...]) -> list[int]:
    actions = _open_actions(hand, chosen)
    if fewer_groups:
        return [*_members(actions), *([_STOP] if chosen and actions else [])]
    more = _hand_actions(hand)[1] - len(chosen) - 1
    return [action for action in _members(actions) if _holds(actions & _APART[action], more)]


class ChorVoliCodec(Codec[ChorVoliOptions, ChorVoliView, Arrangement, ChorVoliRound]):
    action_count = _STOP + 1
    longest_round = PLAYERS * MOST_GROUPS
    layout = (
        ("hand", (52,), 0, 1),
        ("ranks", (HAND_SIZE, 13), 0, 1),
        ("suits", (HAND_SIZE, 4), 0, 1),
        ("groups", (MOST_GROUPS, HAND_SIZE), 0, 1),
        ("leader", (PLAYERS,), 0, 1),
        ("scores", (PLAYERS,), -127, 127),
        ("rounds_left", (1,), 0, 127),
    )

    dealing = ChorVoliDealing()

    def name(self, action: int) -> str:
        return "stop" if action == _STOP else "+".join(map(str, _TRIPLES[action]))

    def legal_actions(self, view: ChorVoliView, chosen: Sequence[int]) -> list[int]:
        if view.seat not in view.to_act:
            return []
        return _next_actions(view.hand, view.options.fewer_groups, tuple(chosen)).copy()

    def move_of(self, view: ChorVoliView, chosen: Sequence[int]) -> Arrangement | None:
        return None if _open_actions(view.hand, chosen) else Arrangement(_groups(view.hand, chosen))

    def remembered(self, chosen: tuple[int, ...]) -> tuple[int, ...]:
        return chosen

    def actions_of(self, view: ChorVoliView, move: Arrangement) -> tuple[int, ...]:
        actions = tuple(_action(view.hand, group) for group in move.groups)
        return (*actions, _STOP) if _open_actions(view.hand, actions) else actions

    def observe(
        self, view: ChorVoliView, chosen: Sequence[int], parts: Mapping[str, NDArray[np.int8]]
    ) -> None:
        for place, card in enumerate(view.hand):
            parts["hand"][card] = parts["ranks"][place, card // 4] = parts["suits"][place, card % 4] = 1
        for number, group in enumerate(_laid(view, chosen)):
            parts["groups"][number, list(map(view.hand.index, group))] = 1
        for place in range(PLAYERS):
            seat = ((view.seat or 0) + place) % PLAYERS
            parts["leader"][place] = seat == view.leader
            parts["scores"][place] = max(-127, min(view.scores[seat], 127))
        parts["rounds_left"][0] = min(view.options.rounds - view.number, 127)

    def position_lines(self, view: ChorVoliView, chosen: Sequence[int]) -> list[str]:
        lines = [f"Seats that have laid: {[seat for seat, laid in enumerate(view.has_laid) if laid]}"]
        if groups := _laid(view, chosen):
            lines.append(f"Own groups: {' / '.join(row(sorted(group)) for group in groups)}")
        if four := view.four_of_a_kind:
            lines.append(f"Chor voli: seat {four.seat} holds four of rank {four.rank}")
        for showdown in view.showdowns:
            shown = ", ".join(f"seat {seat} {row(group)}" for seat, group in showdown.shown)
            lines.append(f"A coin for seat {showdown.winner}: {shown or 'nobody has a group left'}")
        return lines

    def history_lines(self, view: ChorVoliView) -> list[str]:
        return []

    def point_range(self, options: ChorVoliOptions) -> tuple[int, int]:
        return -1, PLAYERS - 1


def _laid(view: ChorVoliView, chosen: Sequence[int]) -> tuple[Group, ...]:
    return view.laid.groups if view.laid and not chosen else _groups(view.hand, chosen)
