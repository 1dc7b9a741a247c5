"""What sets two moves apart: the largest part of the gap, what was at stake in it, and how it comes about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Literal

import numpy as np

from yazdah.analysis import Line
from yazdah.cards import DECK, Card, bits_of
from yazdah.games.pasur.kernels.bitsets import CARD_SHIFT, CLUBS
from yazdah.games.pasur.kernels.state import cards_of
from yazdah.games.pasur.kernels.turns import PLAYS
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.review.parts import Part, Split, chance_of_clubs, scoring_cards, split
from yazdah.games.pasur.review.playouts import Flags, Trial, hauls, turns_in_sight, turns_within, whole_round
from yazdah.games.pasur.review.proofs import proofs, until_a_finish
from yazdah.games.pasur.rules import Cards, PasurView
from yazdah.games.pasur.scoring import CLUBS_MAJORITY, clubs_in
from yazdah.support.jit import Floats, Ints, Records

__all__: list[str] = []

Prize = Literal["clubs", "cards", "sur", "their_sur", "last_capture", "leftovers", "finish", "their_finish"]
Way = Literal["at_once", "left_open", "kept"]
# A smaller change in a chance is no reason to give a player.
_LEAST_CHANGE = 0.03
# A fact that accounts for less of its part than this would mislead.
_LEAST_SHARE = 0.4
# In points. Below the first, two moves are as good as equal; below the second, a race may be what parts them.
_LEAST_GAP, _CLEAR_PART = 0.1, 0.5
_MOST_NAMED = 3
# So many standard errors, lest one of many cards be named for its sampling error.
_CLEARLY = 2.5


@dataclass(frozen=True, slots=True)
class Finding:
    """The `prize` comes about with the chance `could` after the better move, and `had` after the worse.

    `way` says how, and with which `means`: the better move wins them at once, the worse one leaves them open
    to an opponent, or the worse one spends a card that the better one keeps.
    """

    cause: Part | Literal["race"]
    prize: Prize
    could: float
    had: float
    cards: Cards = ()
    deals: int = 0
    """For a sur or a finish: within so many deals, this one included."""
    way: Way | None = None
    means: Cards = ()
    lines: tuple[Line, ...] = ()
    exact: bool = False
    also: "Finding | None" = None

    @property
    def is_marked(self) -> bool:
        return abs(self.could - self.had) >= _LEAST_CHANGE


class Finder:
    """Compares moves in one position, which may be known only as several guesses."""

    def __init__(self, views: Sequence[PasurView], rng: Random, for_match: bool) -> None:
        self.views, self.rng, self._for_match = views, rng, for_match

    @cached_property
    def _for_points(self) -> Trial:
        return Trial([whole_round(view) for view in self.views], self.rng)

    @cached_property
    def _for_the_win(self) -> Trial:
        return Trial(self.views, self.rng, for_match=True)

    def find(self, better: PasurMove, worse: PasurMove) -> Finding | None:
        """None if the play-outs show nothing for `better`."""
        if self._for_match and (trial := self._for_the_win).exact:
            pair = _Pair(trial, better, worse)
            if (race := pair.race()).could != race.had:
                return race
            if not pair.ends_early:
                return pair.largest_part()
        pair = _Pair(self._for_points, better, worse)
        may_be_a_race = self._for_match and self.views[0].options.early_finish and pair.most < _CLEAR_PART
        if may_be_a_race and (race := _Pair(self._for_the_win, better, worse).race()).is_marked:
            return race
        found = pair.largest_part() if self._for_match or pair.gap >= _LEAST_GAP else None
        return found and replace(found, lines=tuple(until_a_finish(self.views[0], x) for x in found.lines))


class _Pair:
    """Arrays that come in twos are for the better move, then the worse."""

    def __init__(self, trial: Trial, better: PasurMove, worse: PasurMove) -> None:
        self._trial, self._view, self._better, self._worse = trial, trial.view, better, worse
        self._split: Split = split(trial, better, worse)
        self._playouts = self._split.better, self._split.worse
        self._hauls = [hauls(playouts) for playouts in self._playouts]
        self._finishes = list(map(_finishes, self._playouts))
        self.gap, self.most = sum(self._split.parts.values()), max(self._split.parts.values())
        self.ends_early = bool(np.any(self._finishes))

    def largest_part(self) -> Finding | None:
        parts = self._split.parts
        part = max(parts, key=parts.__getitem__)
        if parts[part] < _LEAST_GAP:
            return None
        finders = {"clubs": self._clubs, "surs": self._surs, "cards": self._cards}
        return finders.get(part, self._last_capture)()

    def race(self) -> Finding:
        return self._event("race", ("finish", "their_finish"), self._finishes)

    def _finding(self, found: Finding, events: Sequence[Flags]) -> Finding:
        return replace(found, lines=proofs(self._trial, self._playouts, events), exact=self._trial.exact)

    def _event(
        self, cause: Literal["surs", "race"], prizes: tuple[Prize, Prize], events: Sequence[Flags]
    ) -> Finding:
        """Either ours that the better move gains, or theirs that it prevents: whichever changes more."""
        ours, events = self._trial.ours, [each & turns_within(self._playouts[0], 2) for each in events]
        gained, prevented = _change(events, ours), -_change(events, ~ours)
        is_ours = gained >= prevented
        whose, change = (ours, gained) if is_ours else (~ours, -prevented)
        if change * (1 if is_ours else -1) <= 0:
            return Finding(cause, prizes[0], 0, 0)
        soon = turns_within(self._playouts[0], 1)
        deals = 1 if _change(events, whose & soon) / change >= 2 * _LEAST_SHARE else 2
        events = [each & whose & (soon | (deals == 2)) for each in events]
        could, had = (float(each.any(axis=1).mean()) for each in events)
        if self._trial.exact:
            could, had = float(is_ours), float(not is_ours)
        return self._finding(Finding(cause, prizes[not is_ours], could, had, deals=deals), events)

    def _surs(self) -> Finding:
        surs = [playouts["surs"] > 0 for playouts in self._playouts]
        found, turns = self._event("surs", ("sur", "their_sur"), surs), np.arange(PLAYS)
        enough = _LEAST_SHARE * abs(found.could - found.had)
        if found.prize == "their_sur":
            return replace(found, way="left_open") if -_change(surs, turns == 1) > enough else found
        if surs[0][:, 0].all() and not surs[1][:, 0].any():
            return replace(found, way="at_once", means=(self._better.card,))
        return self._kept(found, surs, enough)

    def _chances_of_clubs(self) -> Finding:
        could, had = (chance_of_clubs(self._trial, playouts) for playouts in self._playouts)
        return Finding("clubs", "clubs", could, had)

    def _clubs(self) -> Finding:
        found, moved = self._moved(self._chances_of_clubs(), dict.fromkeys(cards_of(CLUBS), 1))
        if self._trial.exact:
            return self._finding(found, list(map(self._seventh_club, self._hauls)))
        return self._finding(found, [each & (bits_of(moved) or CLUBS) != 0 for each in self._hauls])

    def _seventh_club(self, won: Ints) -> Flags:
        """Of two sides."""
        ours, side, clubs = self._trial.ours, self._trial.side, np.bitwise_count(won & CLUBS).astype(np.int64)
        own, other = (clubs_in(self._view.piles[at]) for at in (side, 1 - side))
        held = np.where(ours, own + (clubs * ours).cumsum(axis=1), other + (clubs * ~ours).cumsum(axis=1))
        return (held >= CLUBS_MAJORITY) & (held - clubs < CLUBS_MAJORITY)  # type: ignore[no-any-return]

    def _cards(self) -> Finding:
        found, moved = self._moved(Finding("cards", "cards", 0, 0), scoring_cards(self._view.options))
        named = moved if self._trial.exact else (moved if found.way == "kept" else found.means or moved)[:1]
        if named:
            could, had = (float(self._holdings(each)[:, named[0]].mean()) for each in self._playouts)
            found = replace(found, could=could, had=had, cards=named)
        # A card that goes with the leftovers is not decided before the line's end.
        taken = (
            (won & bits_of(named) != 0) & (playouts["leftovers"] & bits_of(named) == 0)[:, None]
            for won, playouts in zip(self._hauls, self._playouts, strict=True)
        )
        return self._finding(found, list(taken))

    def _last_capture(self) -> Finding:
        side = self._trial.side
        could, had = (float((each["end"]["last_taker"] == side).mean()) for each in self._playouts)
        found = Finding("last_capture", "last_capture", could, had)
        clubs = self._chances_of_clubs()
        if clubs.could - clubs.had >= _LEAST_SHARE * (could - had) and clubs.is_marked:
            found = replace(found, also=replace(clubs, exact=self._trial.exact))
        if self._trial.exact:
            left = cards_of(self._playouts[0]["leftovers"][0])
            prizes = [
                c for c in left if c in scoring_cards(self._view.options) or (found.also and c.suit == "C")
            ]
            found = replace(found, prize="leftovers", cards=tuple(prizes)) if prizes else found
        lasts = [(won != 0) & ((won != 0)[:, ::-1].cumsum(axis=1)[:, ::-1] == 1) for won in self._hauls]
        found = self._kept(found, lasts, _LEAST_SHARE * (could - had))
        return self._finding(found, [np.zeros_like(last) for last in lasts])

    def _holdings(self, playouts: Records) -> Floats:
        """By play-out and card, 1 if the mover's side has won it. One still in play may go to any side."""
        piles = playouts["end"]["piles"]
        return _bits(piles[:, self._trial.side]) + _bits(~piles.sum(axis=1)) / len(self._view.scores)

    def _moved(self, found: Finding, worths: dict[Card, int]) -> tuple[Finding, Cards]:
        """With the way in which these cards change hands; and those that do so most, the dearest first."""
        changes = np.subtract(*map(self._holdings, self._playouts))
        shifts, errors = changes.mean(axis=0), changes.std(axis=0) / np.sqrt(len(changes))
        gains = {card: worth * shifts[card] for card, worth in worths.items()}
        enough = _LEAST_SHARE * sum(gains.values())
        marked = [card for card in gains if shifts[card] >= max(_LEAST_CHANGE, _CLEARLY * errors[card])]
        marked.sort(key=lambda card: -gains[card])
        moved = [card for card in marked if gains[card] >= _LEAST_SHARE * gains[marked[0]]][:_MOST_NAMED]

        window = turns_in_sight(self._playouts[0]) & ~self._trial.ours
        spared, lost = (_bits((won * window).sum(axis=1)).mean(axis=0) for won in self._hauls)
        at_once, instead = (cards_of(won[0, 0]) for won in self._hauls)
        lying = {*self._view.pool, self._worse.card} - {*instead}
        ways: dict[Way, Cards] = {
            "at_once": tuple(card for card in moved if card in at_once and card not in instead),
            "left_open": tuple(c for c in moved if c in lying and lost[c] - spared[c] >= 2 * _LEAST_CHANGE),
        }
        for way, means in ways.items():
            if means and sum(map(gains.__getitem__, means)) >= enough:
                return replace(found, way=way, means=means), tuple(moved)
        hauled = [sum(worth * (won >> card & 1) for card, worth in worths.items()) for won in self._hauls]
        return self._kept(found, hauled, enough), tuple(moved)

    def _kept(self, found: Finding, gains: Sequence[Flags | Ints | int], enough: float) -> Finding:
        """Whether the worse move's card gains so much more when it is played later."""
        card = self._worse.card
        later, now = (
            (gain * (playouts["moves"] >> CARD_SHIFT == card)).sum(axis=1).mean()
            for gain, playouts in zip(gains, self._playouts, strict=True)
        )
        is_kept = card != self._better.card and later - now >= max(enough, _LEAST_CHANGE)
        return replace(found, way="kept", means=(card,)) if is_kept else found


def _change(events: Sequence[Flags], counted: Flags) -> float:
    """How many more of them a play-out has after the better move."""
    better, worse = ((each & counted).sum(axis=1).mean() for each in events)
    return float(better - worse)


def _finishes(playouts: Records) -> Flags:
    """By play-out and turn, whether the move ended the match early."""
    early = (playouts["end"]["over"] > 0) & (playouts["end"]["played"] < PLAYS)
    return early[:, None] & (np.arange(PLAYS) == playouts["turns"][:, None] - 1)  # type: ignore[no-any-return]


def _bits(sets: Ints) -> Ints:
    """By set and card, whether it is there."""
    return sets[:, None] >> np.arange(len(DECK)) & 1
