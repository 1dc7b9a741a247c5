"""What there is to learn from a mistake in Pasur."""

from yazdah.analysis import Reason
from yazdah.cards import JACK
from yazdah.games.pasur.captures import moves_with
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.review.outcomes import Outcome
from yazdah.games.pasur.rules import PasurView
from yazdah.games.pasur.scoring import clubs_in, count_pile

__all__: list[str] = []

THEMES = (
    "deny_sur",
    "set_up_sur",
    "take_sur",
    "clubs",
    "hold_jack",
    "last_capture",
    "count_cards",
    "point_cards",
)
_BY_CAUSE = {"clubs": "clubs", "cards": "point_cards", "last_capture": "last_capture"}
_OPENS_SUR = ("leaves_sur", "leaves_lone_card", "opens_sur")
_LEAVES_OPEN = ("exposes", "leaves_open")


def themes_of(view: PasurView, best: PasurMove, worse: PasurMove, reason: Reason) -> tuple[str, ...]:
    better, made = Outcome(view, best), Outcome(view, worse)
    stake, prizes = _at_stake(better, made, reason), _prizes(reason)
    spends_jack = worse.card.rank == JACK != best.card.rank
    is_open = view.players == 2 and view.deal == view.deals
    # Where both moves look as risky, or the other hand is known, only the count tells them apart.
    walks_into = (is_open and reason.code in _LEAVES_OPEN) or (
        reason.code in _OPENS_SUR and _is_safer_by_count(better, made)
    )
    # A sur that is there to see says more than which card was spent on missing it.
    is_plain_sur = stake == "take_sur" or reason.code in _OPENS_SUR
    found = (
        ("count_cards", walks_into),
        ("hold_jack", spends_jack and not is_plain_sur and stake != "deny_sur"),
        (stake, True),
        ("hold_jack", spends_jack),
        ("clubs", "clubs" in prizes),
        ("count_cards", is_open),
    )
    return tuple(dict.fromkeys(theme for theme, applies in found if applies))


def _prizes(reason: Reason) -> list[object]:
    return [sentence.values.get("prize") for sentence in (reason, *reason.notes)]


def _at_stake(better: Outcome, made: Outcome, reason: Reason) -> str:
    if better.makes_sur and not made.makes_sur:
        return "take_sur"
    if reason.cause == "surs":
        return "deny_sur" if reason.code in _OPENS_SUR or "their_sur" in _prizes(reason) else "set_up_sur"
    return _BY_CAUSE.get(reason.cause) or _seen_at_stake(better, made)


def _seen_at_stake(better: Outcome, made: Outcome) -> str:
    """For a reason that names no part of the count: where the two moves differ to the eye."""
    options = better.view.options
    if count_pile(options, better.won).total > count_pile(options, made.won).total:
        return "point_cards"
    if len(made.sur_cards()) > len(better.sur_cards()):
        return "deny_sur"
    if clubs_in(better.won) > clubs_in(made.won) or made.move.card.suit == "C" != better.move.card.suit:
        return "clubs"
    return "point_cards" if count_pile(options, [made.move.card]).total else "count_cards"


def _is_safer_by_count(better: Outcome, made: Outcome) -> bool:
    """Whether the better move too leaves a pool that one rank clears, but more of that rank are gone."""
    view, pool = better.view, better.after.pool
    gone = (card for pile in view.piles for card in pile if card.rank != JACK)
    clearing = [card for card in gone if pool and len(moves_with(card, pool)[0].taken) == len(pool)]
    return len(clearing) >= 2 and len(better.sur_cards()) < len(made.sur_cards())
