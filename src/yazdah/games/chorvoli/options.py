"""Chor Voli's house rules and presets."""

from dataclasses import dataclass

from yazdah.core.options import Options, option

__all__ = ["ChorVoliOptions"]


@dataclass(frozen=True)
class ChorVoliOptions(Options):
    """The defaults are the `basic` preset."""

    ties: str = option("later", "Which of two equal groups in a showdown wins", choices=("later", "earlier"))
    kickers: bool = option(False, "Flushes and unrelated cards compare all three cards")
    threes_high: bool = option(False, "3-3-3 is the best three of a kind")
    fewer_groups: bool = option(False, "A player may choose to lay one, two or three groups")
    winner_deals: bool = option(False, "Whoever took the last coin deals next")
    # The longest match whose record still fits the size limit.
    rounds: int = option(8, "Rounds in a match", bounds=(1, 2500))


PRESETS = {
    "basic": ChorVoliOptions(),
    "traditional": ChorVoliOptions(ties="earlier", kickers=True, fewer_groups=True, winner_deals=True),
}
