"""Why a Pasur move is worse than another, or worth playing."""

from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from yazdah.analysis import MoveValue, Reason
from yazdah.cards import JACK, RANKS, Card, spoken
from yazdah.core.narration import counted
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.review.forecasts import forecasts
from yazdah.games.pasur.review.outcomes import Outcome
from yazdah.games.pasur.rules import PasurView
from yazdah.games.pasur.scoring import CLUBS_MAJORITY, CLUBS_POINTS, clubs_in, count_pile

__all__: list[str] = []

_CLUB_WORTH = 0.6
# A fact that accounts for less of the loss than this would mislead.
_LEAST_SHARE = 0.25
# Smaller differences between two forecasts could be their sampling error.
_LEAST_CHANGE, _LEAST_FEWER = 0.12, 0.3
_RANK_NAMES = {1: "ace", 11: "jack", 12: "queen", 13: "king"}


def _points(view: PasurView, cards: Sequence[Card]) -> int:
    return count_pile(view.options, cards).total


def _naming(code: str, text: str, cards: Sequence[Card], **values: int) -> Reason:
    return Reason(code, text.format(cards=spoken(cards)), {"cards": list(map(str, cards)), **values})


def _own_clubs(view: PasurView) -> int:
    return clubs_in(view.piles[view.sides[view.to_act[0]]])


def _clubs_are_open(view: PasurView) -> bool:
    return max(map(clubs_in, view.piles)) < CLUBS_MAJORITY


def why_worse(
    view: PasurView, played: MoveValue[PasurMove], best: MoveValue[PasurMove], rng: Random
) -> Reason:
    """A fact that is there to be seen if one accounts for the loss, and else what the deal comes to."""
    made, better = Outcome.of(view, played.move), Outcome.of(view, best.move)
    at_once = chain(_chances_missed(view, made, better), _chances_given(view, made, better))
    for facts in (at_once, _later_on(view, played.move, best.move, rng)):
        weight, reason = max(facts, key=lambda fact: fact[0], default=(0, None))
        if reason and weight >= _LEAST_SHARE * played.loss:
            return reason
    if played.move.card != best.move.card:
        text = "gives up {cards}, and the round goes better with it in hand"
        return _naming("worth_keeping", text, [played.move.card])
    left = [card for card in best.move.taken if card not in played.move.taken]
    return _naming("wrong_set", "leaves {cards} on the table, and the round goes worse so", left)


def _later_on(
    view: PasurView, played: PasurMove, best: PasurMove, rng: Random
) -> Iterator[tuple[float, Reason]]:
    ours, theirs = forecasts(view, [played, best], rng)

    def change(code: str, text: str, had: float, could: float, stake: float) -> tuple[float, Reason]:
        figures = {"had": round(100 * had), "could": round(100 * could)}
        reason = Reason(code, text + " from {could}% to {had}%".format(**figures), figures)
        return stake * (could - had) * (abs(could - had) >= _LEAST_CHANGE), reason

    def fewer(code: str, things: str, count: float, stake: float) -> tuple[float, Reason]:
        text = f"wins {count:.1f} fewer {things} in this deal, on average"
        return stake * count * (count >= _LEAST_FEWER), Reason(code, text, {"n": round(count, 1)})

    text = "the chance of an opponent's sur in this deal rises"
    yield change("invites_sur", text, ours.sur_against, theirs.sur_against, -view.options.sur_points)
    yield fewer("wins_fewer_points", "points in cards", theirs.card_points - ours.card_points, 2)
    if view.deal == view.deals:
        text = "the chance of the 7 points for clubs falls"
        yield change("loses_clubs", text, ours.seven_for_clubs, theirs.seven_for_clubs, 2 * CLUBS_POINTS)
        text = "the chance of the last capture, and so of the leftovers, falls"
        yield change("loses_last_capture", text, ours.last_capture, theirs.last_capture, 6)
    elif _clubs_are_open(view):
        yield fewer("wins_fewer_clubs", "clubs", theirs.clubs - ours.clubs, 2 * _CLUB_WORTH)


def _chances_missed(view: PasurView, made: Outcome, better: Outcome) -> Iterator[tuple[float, Reason]]:
    """Each with a rough guess at the points that it accounts for."""
    if better.makes_sur and not made.makes_sur:
        yield view.options.sur_points, _naming("misses_sur", "misses a sur with {cards}", [better.move.card])
    clubs, more_clubs = clubs_in(made.won), clubs_in(better.won)
    if _own_clubs(view) + clubs < CLUBS_MAJORITY <= _own_clubs(view) + more_clubs:
        yield CLUBS_POINTS / 2, Reason("misses_seventh_club", "passes up the seventh club")
    elif clubs < more_clubs and _clubs_are_open(view):
        text = f"takes {counted(clubs, 'club')} where it could take {more_clubs}"
        reason = Reason("fewer_clubs", text, {"took": clubs, "n": more_clubs})
        yield _CLUB_WORTH * (more_clubs - clubs), reason
    if left := [card for card in better.move.taken if card not in made.won and _points(view, [card])]:
        gain = _points(view, better.won) - _points(view, made.won)
        reason = _naming("leaves_points", "could take {cards}, and does not", left)
        yield min(gain, _points(view, left)), reason
    is_jack_early = made.move.card.rank == JACK != better.move.card.rank and made.move.taken
    if is_jack_early and not _points(view, made.move.taken):
        size = len(made.move.taken)
        yield 1, Reason("early_jack", f"spends a jack on {counted(size, 'card')} with no points", {"n": size})


def _chances_given(view: PasurView, made: Outcome, better: Outcome) -> Iterator[tuple[float, Reason]]:
    def added_risk(ours: set[Card], theirs: set[Card]) -> float:
        return made.chance_of(len(ours), len(view.unseen)) - better.chance_of(len(theirs), len(view.unseen))

    if (risk := added_risk(cards := made.sur_cards(), better.sur_cards())) > 0:
        yield 1.5 * risk * view.options.sur_points, _sur_left(made.after.pool, cards)
    if (risk := added_risk(cards := made.seventh_club_cards(), better.seventh_club_cards())) > 0:
        text = f"gives up the seventh club: {counted(len(cards), 'unseen card')} would take it"
        yield risk * CLUBS_POINTS, Reason("gives_seventh_club", text, {"n": len(cards)})
    laid = made.move.card
    worth = _points(view, [laid]) + _CLUB_WORTH * (clubs_in([laid]) and _clubs_are_open(view))
    if not made.move.taken and (cards := made.takers_of(laid)):
        text = f"lays {{cards}}, which {counted(len(cards), 'unseen card')} would take"
        yield 2 * worth * added_risk(cards, set()), _naming("exposes", text, [laid], n=len(cards))
    jacks = {reply.card for reply in made.replies if reply.card.rank == JACK}
    ours, theirs = made.open_to_a_jack, better.open_to_a_jack
    worth = _points(view, ours) - _points(view, theirs) + _CLUB_WORTH * (clubs_in(ours) - clubs_in(theirs))
    if jacks and worth > 0:
        text = f"leaves {{cards}} to {counted(len(jacks), 'unseen jack')}"
        prizes = [card for card in ours if _points(view, [card]) or card.suit == "C"]
        yield 1.5 * worth * added_risk(jacks, set()), _naming("feeds_jack", text, prizes, n=len(jacks))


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


def why_good(view: PasurView, move: PasurMove, rng: Random) -> Reason:
    made, legal = Outcome.of(view, move), view.legal_moves()
    clubs = clubs_in(made.won)
    if len(legal) == 1:
        return Reason("only_move", "is the only move")
    if made.after.early:
        return Reason("wins_match", "wins the match")
    if made.makes_sur:
        return Reason("makes_sur", "makes a sur")
    if _own_clubs(view) < CLUBS_MAJORITY <= _own_clubs(view) + clubs:
        return Reason("takes_seventh_club", "takes the seventh club")
    if prizes := [card for card in made.won if _points(view, [card])]:
        return _naming("takes_points", "wins {cards}", prizes)
    if clubs and _clubs_are_open(view):
        return Reason("takes_clubs", f"wins {counted(clubs, 'club')}", {"n": clubs})
    if not made.sur_cards() and any(Outcome.of(view, other).sur_cards() for other in legal):
        return Reason("stops_sur", "leaves the next player no sur, as another move would")
    if kept := [card for card in view.hand if card != move.card and _points(view, [card])]:
        return _naming("keeps_points", "keeps {cards} for a better moment", kept)
    return Reason("plays_out_best", "came out best against the hands that the others may hold")
