"""Chor Voli in a terminal."""

from yazdah.cards import DECK, Card, parse_cards, repeated, spoken
from yazdah.core.narration import Names, chosen_place, counted, numbered, row
from yazdah.errors import IllegalMoveError, MalformedMoveError
from yazdah.games.chorvoli.arranging import groups_in, splits
from yazdah.games.chorvoli.groups import GROUP_SIZE, Group, check_group, high_rank, kind_of, strength
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.rules import ChorVoliView

__all__: list[str] = []

_CHOICES_SHOWN = 9


class ChorVoliNarrator:
    help = """\
Lay your cards out in groups of three. Each player's best groups meet, then the second best, and so on,
for a coin each. Strongest first:
  three of a kind  7♠ 7♥ 7♦
  straight flush   9♥ 8♥ 7♥   (A-K-Q is best, then 3-2-A)
  straight         9♥ 8♠ 7♥
  flush            K♦ 8♦ 2♦
  unrelated        K♠ 8♦ 2♣   (three suits and three ranks)
Type a choice's number, any three cards (ks 8d 2c), or several groups (7s 7h 7d / ks 8d 2c).
  undo    take back the last group
  done    lay fewer groups than you could, if the house rules allow it"""

    def opening(self, view: ChorVoliView, names: Names) -> list[str]:
        return []

    def move(self, view: ChorVoliView, names: Names, seat: int) -> list[str]:
        return [f"  {names[seat]} lays groups face down"]

    def ending(self, view: ChorVoliView, names: Names) -> list[str]:
        lines = []
        if four := view.four_of_a_kind:
            cards = row(card for card in DECK if card.rank == four.rank)
            lines.append(f"  *** Chor voli! {names[four.seat]} holds {cards} and takes all four coins ***")
        for number, showdown in enumerate(view.showdowns, 1):
            lines.append(f"Showdown {number}: {names[showdown.winner]} takes the coin")
            lines += [
                f"  {'*' if seat == showdown.winner else ' '} {_labelled(group):<28}  {names[seat]}"
                for seat, group in showdown.shown
            ] or ["    nobody has a group left, so the coin goes to the leader"]
        lines.append("Count")
        return lines + [
            f"  {names[seat]}: {points} (won {counted(points + 1, 'coin')}, paid 1)"
            for seat, points in enumerate(view.points or ())
        ]

    def describe(self, move: Arrangement) -> str:
        return " / ".join(map(row, move.groups))

    def turn(self, view: ChorVoliView, names: Names) -> "_Turn":
        return _Turn(view, names)


class _Turn:
    """Builds an arrangement a group at a time, and never lets it reach a dead end."""

    def __init__(self, view: ChorVoliView, names: Names) -> None:
        self._view = view
        self._name = names[view.seat or 0]
        self._fewest, self._most = min(view.group_counts), max(view.group_counts)
        self._groups: list[Group] = []

    def lines(self) -> list[str]:
        wanted = counted(self._most, "group")
        return [
            f"{self._name} to lay {wanted if self._fewest == self._most else f'up to {wanted}'}",
            *(f"  Group {number}: {_labelled(group)}" for number, group in enumerate(self._groups, 1)),
            f"  {'Left' if self._groups else 'Hand'}: {row(_descending(self._left(self._groups)))}",
            "  Pick one of the strongest groups, or type any three cards:",
            *numbered(map(_labelled, self._choices())),
        ]

    def answer(self, text: str) -> Arrangement | None:
        word = text.strip().casefold()
        if word == "undo":
            if not self._groups:
                raise IllegalMoveError("there is no group to take back")
            self._groups.pop()
            return None
        if word == "done":
            if len(self._groups) < self._fewest:
                raise IllegalMoveError(f"you must lay at least {counted(self._fewest, 'group')}")
            return Arrangement(tuple(self._groups))
        choices = self._choices()
        place = chosen_place(text, len(choices))
        groups = [*self._groups]
        for group in _typed_groups(text) if place is None else [choices[place]]:
            self._check(group, groups)
            groups.append(group)
        if not groups_in(self._left(groups)):
            return Arrangement(tuple(groups))
        self._groups = groups
        return None

    def _left(self, groups: list[Group]) -> list[Card]:
        return [card for card in self._view.hand if not any(card in group for group in groups)]

    def _can_finish(self, groups: list[Group]) -> bool:
        missing = self._fewest - len(groups)
        return missing <= 0 or any(splits(groups_in(self._left(groups)), missing))

    def _choices(self) -> list[Group]:
        """The strongest groups that leave a way to finish."""
        options = self._view.options
        ranked = sorted(groups_in(self._left(self._groups)), key=lambda group: -strength(group, options))
        fitting = (group for group in ranked if self._can_finish([*self._groups, group]))
        return [group for _, group in zip(range(_CHOICES_SHOWN), fitting, strict=False)]

    def _check(self, group: Group, earlier: list[Group]) -> None:
        if absent := [card for card in group if card not in self._left(earlier)]:
            raise IllegalMoveError(f"you do not have {spoken(absent)}{' left' if earlier else ''}")
        check_group(group)
        if not self._can_finish([*earlier, group]):
            raise IllegalMoveError(f"after {row(group)}, the rest would not make up {self._fewest} groups")


def _typed_groups(text: str) -> list[Group]:
    groups = [parse_cards(part.replace("+", " ")) for part in text.split("/")]
    for group in groups:
        if len(group) != GROUP_SIZE:
            raise MalformedMoveError(f"a group has three cards, not {len(group)}; put / between groups")
        if (twice := repeated(group)) is not None:
            raise MalformedMoveError(f"that names {twice.pretty} twice")
    return groups


def _descending(cards: Group | list[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: (high_rank(card), card.suit), reverse=True)


def _labelled(group: Group) -> str:
    return f"{row(_descending(group)):<11}  {str(kind_of(group)).replace('_', ' ')}"
