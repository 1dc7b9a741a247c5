"""Someone who writes down a real match in the page."""

from yazdah.games.pasur.captures import moves_with

UNDO = ".write-prompt [data-key=undo]"


def pasur_taps(logged):
    """A card for each move, and its capture only where there is a choice."""
    pool = logged.state.opening
    taps = [["card", str(card)] for card in pool]
    for move in logged.moves:
        taps += [["card", str(move.card)], *[["take", str(move)]] * (len(moves_with(move.card, pool)) > 1)]
        pool = [card for card in pool if card not in move.taken] if move.taken else [*pool, move.card]
    return taps


def chorvoli_taps(logged, reviewed=()):
    state = logged.state
    if four := state.four_of_a_kind:
        return [["four", four.seat, "A23456789TJQK"[four.rank - 1]]]
    taps = []
    for seat in [(state.leader + step) % 4 for step in range(4)]:
        move = state.moves[seat]
        taps += [["card", seat, str(card)] for card in move.cards] + [["done", seat]] * (len(move.groups) < 4)
    for seat in reviewed:
        taps += [
            ["card", seat, str(card)] for card in state.hands[seat] if card not in state.moves[seat].cards
        ]
    return taps


def begin(visitor):
    visitor.press("real.begin")
    visitor.sees(".write-strip")


def pick(visitor, *cards):
    for card in cards:
        # The deck stands still, which spares two frames of waiting a card.
        visitor.page.locator(f".deck [data-card='{card}']").tap(force=True)


def tap_in(visitor, taps):
    for what, *_, last in taps:
        if what == "card":
            pick(visitor, last)
        elif what == "take":
            visitor.tap(f".write-choices [data-key='{last}']")
        else:
            visitor.press(f"chorvoli.write.{what}")
