"""What is to be played: who sits where, and where every random number comes from."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import NamedTuple

from yazdah.arena.entrants import Entrant, is_imported, makers_of, name_of, search_also
from yazdah.core.extras import HasLuck
from yazdah.errors import SetupError
from yazdah.games import find_game
from yazdah.match import Match
from yazdah.support.text import quoted

__all__: list[str] = []

# Every reader of JSON holds this exactly.
LARGEST_SEED = 2**53 - 1


@dataclass(frozen=True, slots=True)
class Lineup:
    """The entrants that meet at one table, by their `places` in the plan.

    A contender is what gets a line in the report: a bot, or a team of two that were named one by one.
    Each seating gives every seat's index in `places`; `contender_of` goes by that index too.
    """

    places: tuple[int, ...]
    contenders: tuple[str, ...]
    contender_of: tuple[int, ...]
    seatings: tuple[tuple[int, ...], ...]


class Fixture(NamedTuple):
    """One game: its deal, from 1, and the indexes of its lineup and of its seating there."""

    deal: int
    lineup: int
    seating: int


@dataclass(frozen=True, slots=True)
class Plan:
    """A round robin has a lineup for each pair; any other run has one. All play the same deals."""

    game: str
    rules: str
    options: Mapping[str, bool | int | str]
    sides: tuple[int, ...]
    entrants: tuple[Entrant, ...]
    lineups: tuple[Lineup, ...]
    round_robin: bool
    whole_matches: bool
    seed: int
    folder: str
    keep_records: bool
    luck: bool
    imagine: int
    forfeit_errors: bool
    withdrawn: frozenset[int] = frozenset()
    """The places of the entrants that forfeit without being asked."""

    @property
    def games_a_deal(self) -> int:
        return len(self.lineups) * len(self.lineups[0].seatings)

    def fixture(self, index: int) -> Fixture:
        """The run's games are counted from 0, deal by deal."""
        deal, within = divmod(index, self.games_a_deal)
        return Fixture(deal + 1, *divmod(within, len(self.lineups[0].seatings)))

    def seated(self, fixture: Fixture) -> tuple[int, ...]:
        """Each seat's place in `entrants`."""
        lineup = self.lineups[fixture.lineup]
        return tuple(lineup.places[index] for index in lineup.seatings[fixture.seating])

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
    round_robin: bool,
    whole_matches: bool,
    seed: int,
    keep_records: bool,
    luck: bool,
    imagine: int,
    forfeit_errors: bool,
) -> Plan:
    if isinstance(bots, str) or len(bots) < 2:
        raise SetupError("name at least two bots")
    found = find_game(game)
    if luck and not isinstance(found, HasLuck):
        raise SetupError(f"{found.title} has no measure of luck to take out")
    if players is None:
        one_table = not round_robin and len(bots) in found.seat_counts
        players = len(bots) if one_table else found.seat_counts[0]
    match: Match = Match(game, players, rules=rules, options=options)
    if imagine and players != 2:
        raise SetupError(f"hands can be imagined for two players, not {players}")
    side_count = len(set(match.sides))
    round_robin = round_robin or (len(bots) > side_count and len(bots) != players)
    everyone = range(len(bots))
    # With more than two sides, one bot alone among copies of another is not the same as the reverse.
    pairs = combinations(everyone, 2) if side_count == 2 else permutations(everyone, 2)
    groups: list[tuple[int, ...]] = list(pairs) if round_robin else [tuple(everyone)]

    folder = os.getcwd()
    if any(map(is_imported, bots)):
        search_also(folder)
    for places in groups:
        makers_of(match.game, [bots[place] for place in places], players)
    return Plan(
        game=match.game,
        rules=match.rules,
        options=match.options.as_dict(),
        sides=match.sides,
        entrants=tuple(bots),
        lineups=tuple(_lineup(bots, places, match.sides) for places in groups),
        round_robin=round_robin,
        whole_matches=whole_matches,
        seed=seed,
        folder=folder,
        keep_records=keep_records,
        luck=luck,
        imagine=imagine,
        forfeit_errors=forfeit_errors,
    )


def _lineup(bots: Sequence[Entrant], places: tuple[int, ...], sides: tuple[int, ...]) -> Lineup:
    names = [name_of(bots[place]) for place in places]
    players, side_count = len(sides), len(set(sides))
    if len(places) <= side_count:
        seating = tuple(min(side, len(places) - 1) for side in sides)
        contender_of = tuple(range(len(places)))
    else:
        seating, contender_of = tuple(range(players)), sides
        teams = ([names[seat] for seat in seating if sides[seat] == side] for side in range(side_count))
        names = [" + ".join(team) for team in teams]
    turned = (seating[players - step :] + seating[: players - step] for step in range(players))
    return Lineup(places, tuple(names), contender_of, tuple(dict.fromkeys(turned)))


def checked_number(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise SetupError(f"{name} must be a whole number from {low} to {high:,}, not {quoted(value)}")
    return value
