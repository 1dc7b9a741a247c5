"""Whether a view, which someone may have built by hand, is one that the rules can give."""

from yazdah.core.consistency import check_cards, check_table, check_to_act, impossible
from yazdah.games.chorvoli.rules import HAND_SIZE, PLAYERS, ChorVoliView
from yazdah.support.text import quoted

__all__: list[str] = []


def check_view(view: ChorVoliView) -> None:
    """All that a bot relies on."""
    if len(view.has_laid) != PLAYERS:
        raise impossible(f"has_laid tells of {len(view.has_laid)} seats, not {PLAYERS}")
    check_table(view, PLAYERS, PLAYERS)
    check_to_act(view)
    check_cards(view.hand)
    if len(view.hand) != HAND_SIZE:
        raise impossible(f"a hand has {HAND_SIZE} cards, not {len(view.hand)}")
    if view.number > view.options.rounds:
        raise impossible(f"a match of {view.options.rounds} rounds has no round {quoted(view.number)}")
