"""A match told in lines of text, as a watcher sees it. `replay` and `play` tell it alike."""

from collections.abc import Iterator

from yazdah.cards import Card
from yazdah.core.narration import row, side_names
from yazdah.games import find_game
from yazdah.match import Match, steps_of
from yazdah.support.text import listed

__all__: list[str] = []


def heading(match: Match) -> list[str]:
    game = find_game(match.game)
    preset = game.presets[match.rules].as_dict()
    changes = [
        f"{name} = {str(value).lower()}"
        for name, value in match.options.as_dict().items()
        if value != preset[name]
    ]
    rules = f"{match.rules} rules" + (f" with {listed(changes)}" if changes else "")
    return [f"{game.title}, {rules}: {listed(side_names(match.players, match.sides))}"]


def house_rules(match: Match) -> list[str]:
    return [f"  {name} = {str(value).lower()}" for name, value in match.options.as_dict().items()]


def standing(match: Match) -> list[str]:
    sides = side_names(match.players, match.sides)
    lines = ["Scores: " + ", ".join(f"{n} for {side}" for side, n in zip(sides, match.scores, strict=True))]
    if match.over:
        winners = [sides[side] for side in match.winners]
        lines.append(f"{'Winner' if len(winners) == 1 else 'Winners, tied'}: {listed(winners)}")
    return lines


def suggested(match: Match, seat: int, move: object) -> str:
    return f"{match.players[seat]}: {find_game(match.game).narrator.describe(move)} ({move})"


def latest(match: Match, seat: int | None) -> list[str]:
    """The move that `seat` has just made or, with None, the deal; and the count if that ended the round."""
    narrator = find_game(match.game).narrator
    view = match.view(None)
    if seat is None:
        lines = ["", f"Round {view.number}: {match.players[view.leader]} leads"]
        lines += narrator.opening(view, match.players)
    else:
        lines = narrator.move(view, match.players, seat)
    if not match.to_act:
        lines += [*narrator.ending(view, match.players), *standing(match)]
    return lines


def replayed(match: Match, *, hands: bool = False, from_round: int = 1) -> Iterator[str]:
    """Every move again. With `hands`, each hand is shown as it is dealt."""
    shown: set[Card] = set()
    for again, seat in steps_of(match, from_round):
        if seat is None:
            shown.clear()
        yield from latest(again, seat)
        for holder, name in enumerate(match.players if hands else ()):
            if not shown.issuperset(hand := again.view(holder).hand):
                shown.update(hand)
                yield f"  ({name} holds {row(hand)})"
