"""A match told in lines of text, as a watcher sees it. `replay` and `play` tell it alike."""

from collections.abc import Iterator

from yazdah.analysis import Reason
from yazdah.cards import Card
from yazdah.core.narration import row, side_names
from yazdah.games import find_game
from yazdah.match import Match, covered_in, has_cards, hinted_in, known_hand, steps_of
from yazdah.support.text import listed

__all__: list[str] = []


def heading(match: Match) -> list[str]:
    sides = listed(side_names(match.players, match.sides))
    return [
        f"{find_game(match.game).title}, {rules_of(match)}: {sides}"
        + (f", on {match.date}" if match.date else "")
    ]


def rules_of(match: Match) -> str:
    preset = find_game(match.game).presets[match.rules].as_dict()
    changes = [
        f"{name} = {str(value).lower()}"
        for name, value in match.options.as_dict().items()
        if value != preset[name]
    ]
    assumed = " (assumed, since the record names none)" if match._rules_assumed else ""
    return f"{match.rules} rules{assumed}" + (f" with {listed(changes)}" if changes else "")


def house_rules(match: Match) -> list[str]:
    return [f"  {name} = {str(value).lower()}" for name, value in match.options.as_dict().items()]


def standing(match: Match) -> list[str]:
    sides = side_names(match.players, match.sides)
    lines = ["Scores: " + ", ".join(f"{n} for {side}" for side, n in zip(sides, match.scores, strict=True))]
    if match.over:
        winners = [sides[side] for side in match.winners]
        lines.append(f"{'Winner' if len(winners) == 1 else 'Winners, tied'}: {listed(winners)}")
    return lines


def resignation(match: Match) -> list[str]:
    return [] if match.resigned is None else [f"{match.players[match.resigned]} resigns."]


def suggested(match: Match, seat: int, move: object) -> str:
    return f"{match.players[seat]}: {find_game(match.game).narrator.describe(move)} ({move})"


def why(match: Match, reason: Reason | None) -> Iterator[str]:
    """A reason, and the lines that bear it out."""
    if reason:
        yield f"Why: {reason}"
        for moves, seats, exact in reason.lines:
            played = (f"{match.players[seat]} {move}" for seat, move in zip(seats, moves, strict=True))
            yield f"{'With best play' if exact else 'A likely line'}: {', '.join(played)}"


def latest(match: Match, seat: int | None) -> list[str]:
    """The move that `seat` has just made or, with None, the deal; and the count if that ended the round."""
    narrator = find_game(match.game).narrator
    if not has_cards(match):
        points = zip(side_names(match.players, match.sides), match.rounds[-1], strict=True)
        told = ", ".join(f"{count} for {side}" for side, count in points)
        return ["", f"Round {len(match.log)}, of which only the points were kept: {told}", *standing(match)]
    view = match.view(None)
    if seat is None:
        lines = ["", f"Round {view.number}: {match.players[view.leader]} leads"]
        if view.options != match.options:
            lines.append("Nobody called the early finish in this round, so it goes on to its last card.")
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
            covered, hinted = covered_in(match, len(again.log)), hinted_in(match, len(again.log))
        elif len(again.log[-1].moves) in covered:
            yield f"  (A bot plays for {match.players[seat]}.)"
        elif len(again.log[-1].moves) in hinted:
            yield f"  ({match.players[seat]} has had a hint.)"
        yield from latest(again, seat)
        for holder, name in enumerate(match.players if hands else ()):
            if not shown.issuperset(hand := known_hand(again, holder)):
                shown.update(hand)
                rest = "" if again.knows_hand(holder) else ", and what else is not known"
                yield f"  ({name} holds {row(hand)}{rest})"
