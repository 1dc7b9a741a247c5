"""A served match's record, held against itself and against what its players saw. See docs/fairness.md."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from yazdah.core import HUMAN
from yazdah.errors import RecordError, YazdahError
from yazdah.fairness import checksums_of, commitment_to, fair_deck, is_bound, nonce_fits
from yazdah.games import find_game, standard_name
from yazdah.match import Match, record_of, replayed, unplayed
from yazdah.record import Fairness, Record, RecordedRound
from yazdah.rounds import checked_deck
from yazdah.support.text import listed, quoted

__all__: list[str] = []

_NAMED_ROUNDS = 10
_NONCE = re.compile("[0-9A-Fa-f]{0,128}")


@dataclass(frozen=True, slots=True)
class Seen:
    """What players vouch for. `places` is empty, or has the seat of each nonce."""

    commitment: str | None = None
    nonces: Sequence[str] = ()
    places: Sequence[int] = ()
    all_nonces: bool = False
    seats: Sequence[str] | None = None
    game: str | None = None
    rules: str | None = None
    options: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Verdict:
    """`faults` is empty if the record is sound. If `unbound` is too, no other deal could have passed."""

    rounds: int
    commitment: str
    faults: tuple[str, ...]
    bound: tuple[str, ...] = ()
    unbound: tuple[str, ...] = ()


def verify(record: Record, seen: Seen) -> Verdict:
    """Raises a SetupError if `seen` names a game, rules or an option that there is not."""
    proof = record.fairness
    if proof is None:
        raise RecordError(
            "it has no [fairness] section: only matches dealt by `yazdah serve` can be verified"
        )
    if proof.seed is None:
        raise RecordError("it has no seed: the server reveals that when the match is over")
    match = unplayed(record)
    faults = (
        *_set_up_faults(match, proof, seen),
        *_own_nonce_faults(proof, seen),
        *_seating_faults(match, proof),
        *_deal_faults(record, proof, proof.seed),
        *_play_faults(record, proof),
    )
    choices = {} if faults else _choices(match, proof, seen)
    bound = tuple(choice for choice, is_fixed in choices.items() if is_fixed)
    unbound = tuple(choice for choice in choices if choice not in bound)
    return Verdict(len(record.rounds), proof.commitment, faults, bound, unbound)


def _set_up_faults(match: Match, proof: Fairness, seen: Seen) -> Iterator[str]:
    if seen.commitment is not None and seen.commitment.strip().lower() != proof.commitment.lower():
        yield "the commitment is not the one that you saw"
    game = find_game(match.game)
    if seen.seats is not None and tuple(standard_name(game, kind) for kind in seen.seats) != match.seats:
        yield "the seats are not those that you saw"
    if seen.game is not None and find_game(seen.game).name != match.game:
        yield f"the game is {match.game}, not the one that you saw"
        return
    base = match.options if seen.rules is None else Match(match.game, rules=seen.rules).options
    expected = base.changed(seen.options).as_dict()
    if other := [name for name, value in match.options.as_dict().items() if value != expected[name]]:
        yield f"the rules are not those that you saw: they differ in {listed(other)}"


def _own_nonce_faults(proof: Fairness, seen: Seen) -> Iterator[str]:
    """A nonce that is given vouches for one seat, so a copy of it in another is vouched for by nobody."""
    recorded, given = Counter(filter(None, proof.nonces)), Counter(seen.nonces)
    for nonce in given - recorded:
        if nonce in recorded:
            yield f"the nonce {quoted(nonce)} is in fewer seats than sent it"
        elif nonce.lower() in map(str.lower, recorded):
            yield "your nonce is in the record in another letter case, which gives other cards"
        else:
            yield "your nonce is not among the record's nonces"
    for nonce, place in zip(seen.nonces, seen.places, strict=False):
        if nonce in recorded and (place, nonce) not in enumerate(proof.nonces):
            yield f"your nonce is in seat {proof.nonces.index(nonce)}, not in seat {place}"
    if seen.all_nonces and (extra := recorded - given):
        yield f"it has a nonce that nobody sent: {listed(map(quoted, extra))}"


def _seating_faults(match: Match, proof: Fairness) -> Iterator[str]:
    if match.seats is None:
        yield "seats is missing, so nothing says who was a bot"
        return
    if len(proof.nonces) != len(match.seats):
        yield f"its {len(match.seats)} seats need one nonce each, but it has {len(proof.nonces)}"
        return
    for place, (kind, nonce) in enumerate(zip(match.seats, proof.nonces, strict=True)):
        if kind not in (HUMAN, *find_game(match.game).levels):
            yield f"seat {place} is {quoted(kind)}, which is neither {HUMAN} nor a bot's level"
        elif nonce and kind != HUMAN:
            yield f"seat {place} is a bot's, yet it has a nonce"
        elif not _NONCE.fullmatch(nonce):
            yield f"the nonce of seat {place} is not up to 128 hexadecimal digits"
        elif not nonce_fits(nonce, proof.commitment.lower(), match, match.seats, place):
            yield f"the nonce of seat {place} was made for another seat, seating, commitment or rules"


def _choices(match: Match, proof: Fairness, seen: Seen) -> dict[str, bool]:
    """All that decides the cards of a sound record, and whether what was seen fixes it."""
    sealed = any(map(is_bound, seen.nonces))
    choices = {
        "the commitment": sealed or seen.commitment is not None,
        "the game": sealed or seen.game is not None,
        "the rules": sealed or seen.rules is not None,
        "who is a bot": sealed or seen.seats is not None,
    }
    people = [place for place, kind in enumerate(match.seats or ()) if kind == HUMAN]
    placed = {*seen.places} or {proof.nonces.index(nonce) for nonce in seen.nonces if is_bound(nonce)}
    loose = Counter(seen.nonces) - Counter(proof.nonces[place] for place in placed)
    if loose:
        choices["which seat sent which nonce"] = len(people) - len(placed) == 1
    for place in people:
        nonce = proof.nonces[place]
        if not nonce:
            choices[f"that seat {place} sent no nonce"] = seen.all_nonces
        else:
            choices[f"the nonce of seat {place}"] = place in placed or loose[nonce] > 0
            loose[nonce] -= place not in placed
    return choices


def _deal_faults(record: Record, proof: Fairness, seed: str) -> list[str]:
    match = unplayed(record)

    def is_fair(number: int, recorded: RecordedRound) -> bool:
        try:
            return checked_deck(recorded.deck or "") == fair_deck(match, seed, proof.nonces, number)
        except YazdahError:
            return False

    wrong = [number for number, recorded in enumerate(record.rounds, 1) if not is_fair(number, recorded)]
    none_follows = len(wrong) == len(record.rounds)
    faults = []
    if commitment_to(seed) != proof.commitment.lower() or not re.fullmatch("[0-9a-f]{64}", seed):
        if none_follows:
            return ["the seed was altered: it gives neither the commitment nor the decks"]
        faults.append("the commitment was altered: the seed does not give it")
    if wrong and none_follows:
        decks = "every deck" if len(wrong) > 1 else "the deck of round 1"
        faults.append(f"a nonce was altered, or else {decks}: no deck follows from the seed and the nonces")
    elif wrong:
        faults.append(
            f"the deck of {_rounds(wrong)} was altered: it does not follow from the seed and the nonces"
        )
    return faults


def _play_faults(record: Record, proof: Fairness) -> list[str]:
    faults = []
    try:
        match = replayed(record)
    except RecordError as error:
        faults.append(f"it does not replay: {error}")
        standard = replace(record_of(unplayed(record)), rounds=record.rounds, resigned=record.resigned)
    else:
        # Another spelling of the same move is no alteration.
        standard = record_of(match)
        if led := [number for number, each in enumerate(standard.rounds, 1) if each.leader is not None]:
            faults.append(f"the leader of {_rounds(led)} was altered")
        if not match.over:
            faults.append("the match is not over, yet its seed is given: its end was cut off or altered")
    if not proof.checksums:
        return [*faults, "the checksums were removed"]
    found = checksums_of(standard)
    for part, name in (("rules", "the rules or options"), ("players", "the players")):
        if found[part] != proof.checksums.get(part):
            faults.append(f"{name} were altered")
    if found.get("resigned") != proof.checksums.get("resigned"):
        faults.append("the resignation was altered")
    numbers = range(1, max(len(found), len(proof.checksums)) + 1)
    for part, name in (("moves", "the moves"), ("covered", "the marks on a bot's moves")):
        if wrong := [n for n in numbers if found.get(f"{part}_{n}") != proof.checksums.get(f"{part}_{n}")]:
            faults.append(f"{name} of {_rounds(wrong)} were altered")
    return faults


def _rounds(numbers: Sequence[int]) -> str:
    more = [f"{len(numbers) - _NAMED_ROUNDS} more"] if len(numbers) > _NAMED_ROUNDS else []
    return f"round{'s' if len(numbers) > 1 else ''} {listed([*numbers[:_NAMED_ROUNDS], *more])}"
