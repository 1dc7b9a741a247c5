"""Why a Pasur move is worse than another, or worth playing: a finding, put into words."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from yazdah.analysis import MoveValue, Reason, percent_of, with_notes
from yazdah.cards import JACK, RANKS, Card, spoken
from yazdah.core.narration import counted
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.review.findings import Finder, Finding
from yazdah.games.pasur.review.outcomes import Outcome, wins_match
from yazdah.games.pasur.review.parts import scoring_cards
from yazdah.games.pasur.rules import PasurView
from yazdah.games.pasur.scoring import CLUBS_MAJORITY, clubs_in

__all__: list[str] = []

Value = MoveValue[PasurMove]
# In points: of a smaller loss there is nothing true to say.
_LEAST_LOSS = 0.25
_MOST_RIVALS = 3
_RANK_NAMES = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
# By prize: what has a chance, and what a move is the way to.
_PRIZES = {
    "clubs": ("the 7 points for clubs", "win the 7 points for clubs"),
    "cards": ("winning {cards}", "win {cards}"),
    "sur": ("a sur {when}", "gain a sur"),
    "their_sur": ("an opponent's sur {when}", "avoid a sur"),
    "last_capture": ("the last capture and the leftovers", "make the last capture"),
    "leftovers": ("", "win {cards} by the last capture"),
    "finish": ("reaching the target first {when}", "reach the target first"),
    "their_finish": ("an opponent reaching the target {when}", "stop the opponent reaching the target"),
}
_WHEN = ("", "in this deal", "by the end of the next deal")


def why_worse(view: PasurView, played: Value, best: Value, rng: Random) -> Reason:
    return _against(Finder([view], rng, played.win_loss is not None), played.move, best.move)


def why_good(view: PasurView, value: Value, rng: Random, rivals: Sequence[Value] = ()) -> Reason:
    for_match = any(rival.win_loss is not None for rival in rivals)
    return _for(Finder([view], rng, for_match), value.move, [rival.move for rival in rivals])


def reasons_for(views: Sequence[PasurView], values: Sequence[Value], rng: Random) -> list[Reason | None]:
    """For a position that is known as several guesses: why the first move is best, and each other worse."""
    best, *others = values
    finder = Finder(views, rng, best.win_loss is not None)
    worse = [v.move for v in others if v.loss - best.loss >= _LEAST_LOSS or (v.win_loss or 0) >= 0.01]
    against = (_against(finder, v.move, best.move) if v.move in worse else None for v in others)
    return [_for(finder, best.move, worse), *against]


def _against(finder: Finder, played: PasurMove, better: PasurMove) -> Reason:
    views = finder.views
    if all(wins_match(view, better) for view in views):
        return _missed_win(Finder(views, finder.rng, for_match=False).find(better, played), better)
    if found := finder.find(better, played):
        fault = _agreed(views, lambda view: _fault(view, found, played, better))
        if told := _told(found, fault, _effects(found, better)):
            return told
    if played.card != better.card:
        return _naming(
            "worth_keeping", "gives up {cards}, and the round goes better with it in hand", [played.card]
        )
    left = [card for card in better.taken if card not in played.taken]
    return _naming("wrong_set", "leaves {cards} on the table, and the round goes worse so", left)


def _missed_win(found: Finding | None, better: PasurMove) -> Reason:
    text = f"misses a win at once with {_written(better)}"
    missed = Reason("misses_win", text, {"better": str(better)}, "race")
    if not (found and found.is_marked):
        return missed
    return replace(with_notes(missed, *_effects(found, better)), cause=found.cause)


def _for(finder: Finder, move: PasurMove, rivals: Sequence[PasurMove]) -> Reason:
    views = finder.views
    if len(views[0].legal_moves()) == 1:
        return Reason("only_move", "is the only move")
    if all(wins_match(view, move) for view in views):
        return Reason("wins_match", "wins the match", cause="race")
    for rival in rivals[:_MOST_RIVALS]:
        if found := finder.find(move, rival):
            merit = _agreed(views, lambda view: _merit(view, found, move, rival))  # noqa: B023 (called at once)
            if told := _told(found, merit, _effects(found, rival, is_hint=True)):
                return told
    if plain := _agreed(views, lambda view: _plain_merit(view, move)):
        return plain
    if rivals:
        return Reason("plays_out_best", "came out best against the hands that the others may hold")
    return Reason("close_call", "the other moves are about as good")


def _agreed(views: Sequence[PasurView], facts: Callable[[PasurView], list[Reason]]) -> Reason | None:
    """The first fact that holds however the unknown piles were guessed."""
    held = facts(views[0])
    for view in views[1:]:
        if not held:
            break
        held = list(filter(facts(view).__contains__, held))
    return next(iter(held), None)


def _told(found: Finding, fact: Reason | None, effects: list[Reason]) -> Reason | None:
    sentences = [fact, *effects] if fact else effects
    return replace(with_notes(*sentences), cause=found.cause, lines=found.lines) if sentences else None


def _effects(found: Finding, other: PasurMove, is_hint: bool = False) -> list[Reason]:
    """What is at stake. `other` is the move that the one in question is compared with."""
    if not found.is_marked:
        return []
    values: dict[str, object] = {"prize": found.prize, "rival" if is_hint else "better": str(other)}
    values |= {"cards": list(map(str, found.cards))} if found.cards else {}
    what, goal = (
        text.format(cards=spoken(found.cards), when=_WHEN[found.deals]) for text in _PRIZES[found.prize]
    )
    could, had, move = percent_of(found.could), percent_of(found.had), _written(other)
    if found.exact and is_hint:
        effect = Reason("sure_gain", f"is the way to {goal}, which {move} is not", values)
    elif found.exact:
        effect = Reason("sure_loss", f"the way to {goal} is {move}", values)
    else:
        values |= {"could": could, "had": had} | ({"deals": found.deals} if found.deals else {})
        effect = (
            Reason("better_odds", f"the chance of {what} is {could}%, against {had}% after {move}", values)
            if is_hint
            else Reason("worse_odds", f"after {move} the chance of {what} is {could}%, not {had}%", values)
        )
    return [effect, *(_effects(found.also, other, is_hint) if found.also else ())]


def _fault(view: PasurView, found: Finding, played: PasurMove, better: PasurMove) -> list[Reason]:
    """What there is to see in the worse move, the most telling first."""
    means = found.means
    if found.way == "kept":
        return [_naming("spends_early", "plays {cards} too soon", means)]
    if found.way == "at_once":
        if found.cause == "surs":
            return [_naming("misses_sur", "misses a sur with {cards}", means)]
        seventh = found.cause == "clubs" and _takes_seventh(view, better) and not _takes_seventh(view, played)
        return [
            *[Reason("misses_seventh_club", "passes up the seventh club")] * seventh,
            _naming("passes_up", "could win {cards} at once, and does not", means),
        ]
    if found.way == "left_open":
        made = Outcome(view, played)
        if found.cause == "surs":
            if not (clearing := made.sur_cards()):
                return []
            opens = Reason("opens_sur", "leaves a pool that one card can clear")
            return [_sur_left(made.after.pool, clearing), opens]
        takers = len(made.takers_of(played.card)) if means == (played.card,) else 0
        text = f"lays {{cards}}, which {counted(takers, 'unseen card')} would take"
        return [
            *[_naming("exposes", text, means, n=takers)] * bool(takers),
            _naming("leaves_open", "leaves {cards} open to capture", means),
        ]
    return []


def _merit(view: PasurView, found: Finding, move: PasurMove, rival: PasurMove) -> list[Reason]:
    means = found.means
    if found.way == "kept":
        return [_naming("keeps_points", "keeps {cards} for a better moment", means)]
    if found.way == "at_once":
        if found.cause == "surs":
            return [Reason("makes_sur", "makes a sur")]
        seventh = found.cause == "clubs" and _takes_seventh(view, move)
        return [
            *[Reason("takes_seventh_club", "takes the seventh club")] * seventh,
            _naming("takes_points", "wins {cards}", means),
        ]
    if found.way == "left_open":
        if found.cause != "surs":
            return [_naming("guards", "keeps {cards} safer from capture", means)]
        if not Outcome(view, move).sur_cards():
            return [Reason("stops_sur", "lets the very next card make no sur")]
    return []


def _plain_merit(view: PasurView, move: PasurMove) -> list[Reason]:
    """What a move does that anyone can see, for when no other is clearly worse."""
    made = Outcome(view, move)
    prizes = [card for card in made.won if card in scoring_cards(view.options)]
    clubs = clubs_in(made.won) * (max(map(clubs_in, view.piles)) < CLUBS_MAJORITY)
    return [
        *[Reason("makes_sur", "makes a sur")] * made.makes_sur,
        *[Reason("takes_seventh_club", "takes the seventh club")] * _takes_seventh(view, move),
        *[_naming("takes_points", "wins {cards}", prizes)] * bool(prizes),
        *[Reason("takes_clubs", f"wins {counted(clubs, 'club')}", {"n": clubs})] * bool(clubs),
    ]


def _takes_seventh(view: PasurView, move: PasurMove) -> bool:
    held = clubs_in(view.piles[view.sides[view.to_act[0]]])
    return bool(move.taken) and held < CLUBS_MAJORITY <= held + clubs_in((move.card, *move.taken))


def _sur_left(pool: Sequence[Card], clearing: set[Card]) -> Reason:
    rank = min(clearing).rank
    unseen = counted(len(clearing), f"unseen {_RANK_NAMES.get(rank, rank)}")
    values = {"rank": RANKS[rank - 1], "n": len(clearing)}
    if rank > JACK:
        text = f"leaves a lone {_RANK_NAMES[rank]}, and {unseen} would make a sur"
        return Reason("leaves_lone_card", text, values)
    total = sum(card.rank for card in pool)
    text = f"leaves {total} on the table, and {unseen} would make a sur"
    return Reason("leaves_sur", text, {**values, "total": total})


def _naming(code: str, text: str, cards: Sequence[Card], **values: int) -> Reason:
    return Reason(code, text.format(cards=spoken(cards)), {"cards": list(map(str, cards)), **values})


def _written(move: PasurMove) -> str:
    if not move.taken:
        return f"laying {move.card.pretty}"
    return f"{move.card.pretty}\N{MULTIPLICATION SIGN}{'+'.join(card.pretty for card in move.taken)}"
