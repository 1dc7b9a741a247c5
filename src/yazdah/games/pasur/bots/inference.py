"""Worlds that fit a seat's view: guesses at the other hands, as likely as the moves made from them."""

from math import exp, log
from typing import Any

import numpy as np

from yazdah.games.pasur.bots.features import Mind
from yazdah.games.pasur.bots.heuristics import play_watched, unseen_with
from yazdah.games.pasur.bots.network import Network
from yazdah.games.pasur.bots.opponent_model import list_choices, special_cards, value_of
from yazdah.games.pasur.kernels.bitsets import CARD_SHIFT, EVERY_CARD, likeness
from yazdah.games.pasur.kernels.state import TABLE
from yazdah.games.pasur.kernels.turns import PLAYS, Table, roll
from yazdah.support.jit import leaf, lowest_bit, popcount

__all__: list[str] = []

Memory = Any
_SLOTS = 1 << 11
MEMORY = np.dtype(
    [
        ("before", TABLE, PLAYS + 1),  # the table before each move; only the mover's hand is ever read
        ("moves", "i8", PLAYS),
        ("haste", "f8", 4),  # by seat, the chance that the player is hasty, from the earlier deals
        ("hands", "i8", 4),
        ("fits", "f8", (4, 2)),
        ("unseen", "i8"),
        ("held", "i8"),
        ("cards", "i8", 52),  # so many are `unseen`, and the first of them are `held` in hands
        ("holders", "i8", 52),
        ("known_hands", "i8", _SLOTS),
        ("known_fits", "f8", (_SLOTS, 2)),
    ],
    align=True,
)
# A move that is worse by this many points is taken to be e times rarer; and anyone may play anything.
_TOLERANCE = 0.25
_HASTY_TOLERANCE = 0.35
_WHIM = 0.03
_SURE_OF_HABIT = 6.0
_STOCK = -1
_SETTLING_SWAPS = 60


@leaf
def _chance_of_move(table: Table, move: int, network: Network, mind: Mind) -> float:
    count, special = list_choices(table, mind), special_cards(table)
    if count == 1:
        return 1.0
    tolerance = _HASTY_TOLERANCE if table.hasty else _TOLERANCE
    card, taken = likeness(1 << (move >> CARD_SHIFT), special), likeness(move & EVERY_CARD, special)
    made, most, total = 0, -1e9, 0.0
    for place in range(count):
        other = mind.moves[place]
        mind.values[place] = value_of(table, other, network, mind)
        most = max(most, mind.values[place])
        if (
            likeness(1 << (other >> CARD_SHIFT), special) == card
            and likeness(other & EVERY_CARD, special) == taken
        ):
            made = place
    for place in range(count):
        total += exp((mind.values[place] - most) / tolerance)
    return (1 - _WHIM) * exp((mind.values[made] - most) / tolerance) / total + _WHIM / count


@leaf
def _chance_of_deal(
    memory: Memory, start: int, end: int, seat: int, hand: int, hasty: int, network: Network, mind: Mind
) -> float:
    """That a seat which is left with `hand` made its moves from `start` to `end`."""
    chance = 1.0
    for turn in range(end - 1, start - 1, -1):
        table = memory.before[turn]
        if table.seat == seat:
            hand |= 1 << (memory.moves[turn] >> CARD_SHIFT)
            table.hands[seat], table.hasty = hand, hasty << seat
            chance *= _chance_of_move(table, memory.moves[turn], network, mind)
    return chance


@leaf
def recall(memory: Memory, plays: int) -> None:
    """Replay the moves from `before[0]`. The hands are stand-ins of the right size, made of any cards."""
    for turn in range(plays + 1):
        table = memory.before[turn]
        if turn:
            memory.before[turn] = memory.before[turn - 1]
            play_watched(table, memory.moves[turn - 1])
        made = turn % (4 * table.players)
        for place in range(table.players):
            held = 4 - (made + table.players - 1 - place) // table.players
            table.hands[(table.leader + place) % table.players] = (1 << held) - 1


@leaf
def _judge_habits(memory: Memory, now: Table, network: Network, mind: Mind) -> None:
    """The hands of the finished deals are known, and so is how each player chose from them."""
    length = 4 * now.players
    for seat in range(now.players):
        evidence = 0.0
        for start in range(0, now.played - length + 1 if seat != now.seat else 0, length):
            for hasty in range(2):
                chance = _chance_of_deal(memory, start, start + length, seat, 0, hasty, network, mind)
                evidence += (2 * hasty - 1) * log(chance)
        memory.haste[seat] = 1 / (1 + exp(-max(-_SURE_OF_HABIT, min(evidence, _SURE_OF_HABIT))))


@leaf
def _fit(
    memory: Memory, now: Table, seat: int, hand: int, network: Network, mind: Mind
) -> tuple[float, float]:
    """The chance of this deal's moves from such a hand, and a player who is not hasty, or who is."""
    start = now.played - now.played % (4 * now.players)
    key = likeness(hand, special_cards(memory.before[start])) << 3 | seat << 1 | 1
    slot = key % 1_000_003 % _SLOTS
    if memory.known_hands[slot] != key:
        memory.known_hands[slot] = key
        for hasty in range(2):
            prior = memory.haste[seat] if hasty else 1 - memory.haste[seat]
            chance = _chance_of_deal(memory, start, now.played, seat, hand, hasty, network, mind)
            memory.known_fits[slot, hasty] = prior * chance
    return memory.known_fits[slot, 0], memory.known_fits[slot, 1]


@leaf
def start_chain(memory: Memory, now: Table, network: Network, mind: Mind) -> None:
    """Deal the unseen cards at random, then swap them about until the hands fit the moves."""
    _judge_habits(memory, now, network, mind)
    cards, holders, hands, fits = memory.cards, memory.holders, memory.hands, memory.fits
    unseen = unseen_with(now, now.hands[now.seat])
    memory.unseen = popcount(unseen)
    for place in range(memory.unseen):
        other = roll(now, place + 1)
        cards[place], holders[place] = cards[other], _STOCK
        cards[other] = unseen & -unseen
        unseen &= unseen - 1
    for seat in range(now.players):
        if seat != now.seat:
            for _ in range(popcount(now.hands[seat])):
                holders[memory.held] = seat
                hands[seat] |= cards[memory.held]
                memory.held += 1
            fits[seat, 0], fits[seat, 1] = _fit(memory, now, seat, hands[seat], network, mind)
    for _ in range(_SETTLING_SWAPS * (now.players - 1)):
        _try_swap(memory, now, network, mind)


@leaf
def imagine(memory: Memory, now: Table, worlds: Any, swaps: int, network: Network, mind: Mind) -> None:
    """Fill `worlds` with copies of `now` that have every hand, and every player's habit, guessed.

    Between two worlds the Metropolis chain tries `swaps` exchanges of cards for each other player.
    """
    for number in range(len(worlds)):
        for _ in range(swaps * (now.players - 1)):
            _try_swap(memory, now, network, mind)
        worlds[number] = now
        world, fits = worlds[number], memory.fits
        for seat in range(now.players):
            if seat != now.seat:
                world.hands[seat] = memory.hands[seat]
                world.hasty |= (_uniform(now) * (fits[seat, 0] + fits[seat, 1]) < fits[seat, 1]) << seat
        for place in range(memory.held, memory.unseen):
            world.deck[now.dealt + place - memory.held] = lowest_bit(memory.cards[place])


@leaf
def _try_swap(memory: Memory, now: Table, network: Network, mind: Mind) -> None:
    if not memory.held:
        return
    cards, hands, fits = memory.cards, memory.hands, memory.fits
    place, other = roll(now, memory.held), roll(now, memory.unseen)
    seat, rival, both = memory.holders[place], memory.holders[other], cards[place] | cards[other]
    if seat == rival:
        return
    fit = rival_fit = _fit(memory, now, seat, hands[seat] ^ both, network, mind)
    odds = (fit[0] + fit[1]) / (fits[seat, 0] + fits[seat, 1])
    if rival != _STOCK:
        rival_fit = _fit(memory, now, rival, hands[rival] ^ both, network, mind)
        odds *= (rival_fit[0] + rival_fit[1]) / (fits[rival, 0] + fits[rival, 1])
    if _uniform(now) < odds:
        cards[place], cards[other] = cards[other], cards[place]
        hands[seat] ^= both
        fits[seat, 0], fits[seat, 1] = fit
        if rival != _STOCK:
            hands[rival] ^= both
            fits[rival, 0], fits[rival, 1] = rival_fit


@leaf
def _uniform(table: Table) -> float:
    return roll(table, 1 << 30) / (1 << 30)
