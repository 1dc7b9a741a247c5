"""What is to be played: who sits where, and where every random number comes from."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from yazdah.arena.entrants import Entrant, makers_of, name_of, search_also
from yazdah.core.extras import HasLuck
from yazdah.errors import SetupError
from yazdah.games import find_game
from yazdah.match import Match
from yazdah.support.text import quoted

__all__: list[str] = []

# Every reader of JSON holds this exactly.
LARGEST_SEED = 2**53 - 1


@dataclass(frozen=True, slots=True)
class Plan:
    """A contender is what gets a line in the report: a bot, or a team of two that were named one by one.

    Each seating gives every seat's place in `entrants`; `contender_of` goes by that place too.
    """

    game: str
    rules: str
    options: Mapping[str, bool | int | str]
    entrants: tuple[Entrant, ...]
    contenders: tuple[str, ...]
    contender_of: tuple[int, ...]
    seatings: tuple[tuple[int, ...], ...]
    whole_matches: bool
    seed: int
    folder: str
    keep_records: bool
    luck: bool

    def seed_for(self, *purpose: object) -> int:
        """A seed of its own for each purpose. The hash is one-way, so a bot's tells nothing of a deck's."""
        return int.from_bytes(hashlib.sha256(repr((self.seed, *purpose)).encode()).digest())


def planned(
    game: str,
    bots: Sequence[Entrant],
    *,
    players: int | None,
    rules: str,
    options: Mapping[str, object] | None,
    whole_matches: bool,
    seed: int,
    keep_records: bool,
    luck: bool,
) -> Plan:
    if isinstance(bots, str) or len(bots) < 2:
        raise SetupError("name at least two bots")
    if players is None:
        players = max(len(bots), find_game(game).seat_counts[0])
    match: Match = Match(game, players, rules=rules, options=options)
    if luck and not isinstance(found := find_game(game), HasLuck):
        raise SetupError(f"{found.title} has no measure of luck to take out")
    sides, side_count = match.sides, len(set(match.sides))
    names = [name_of(entrant) for entrant in bots]
    if len(bots) <= side_count:
        seating = tuple(min(side, len(bots) - 1) for side in sides)
        contender_of = tuple(range(len(bots)))
    elif len(bots) == players:
        seating, contender_of = tuple(range(players)), sides
        teams = ([names[seat] for seat in seating if sides[seat] == side] for side in range(side_count))
        names = [" + ".join(team) for team in teams]
    else:
        wanted = f"at most {players}" if side_count == players else "one for each team or each seat"
        raise SetupError(f"{len(bots)} bots do not fit {players} players: name {wanted}")

    folder = os.getcwd()
    if any(isinstance(entrant, str) and ":" in entrant for entrant in bots):
        search_also(folder)
    makers_of(match.game, bots, players)
    turned = (seating[players - step :] + seating[: players - step] for step in range(players))
    return Plan(
        game=match.game,
        rules=match.rules,
        options=match.options.as_dict(),
        entrants=tuple(bots),
        contenders=tuple(names),
        contender_of=contender_of,
        seatings=tuple(dict.fromkeys(turned)),
        whole_matches=whole_matches,
        seed=seed,
        folder=folder,
        keep_records=keep_records,
        luck=luck,
    )


def checked_number(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise SetupError(f"{name} must be a whole number from {low} to {high:,}, not {quoted(value)}")
    return value
