"""A deal that can be checked. docs/fairness.md gives the procedure, which must never change."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from yazdah.core.dealing import Deck
from yazdah.errors import RecordError, YazdahError
from yazdah.games import find_game
from yazdah.match import Match, deck_of, record_of, replayed, unplayed
from yazdah.record import Fairness, Record, RecordedRound
from yazdah.support.text import listed

__all__: list[str] = []

_WORDS = 1 << 32
_NAMED_ROUNDS = 10
_BOUND_NONCE = re.compile("([0-9a-f]{32})5ea7ed005ea7ed00[0-9a-f]{32}")


class HashDice:
    """Numbers drawn from SHA-256, so that any language can repeat them."""

    def __init__(self, seed: str, nonces: Sequence[str], round_number: int) -> None:
        self._words = self._stream(f"yazdah:{seed}:{','.join(nonces)}:{round_number}")

    @staticmethod
    def _stream(prefix: str) -> Iterator[int]:
        for block in count():
            digest = hashlib.sha256(f"{prefix}:{block}".encode()).digest()
            for start in range(0, len(digest), 4):
                yield int.from_bytes(digest[start : start + 4], "big")

    def randrange(self, stop: int, /) -> int:
        # The top few words would favour the low numbers.
        return next(word for word in self._words if word < _WORDS - _WORDS % stop) % stop


def commitment_to(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def bound_nonce(random: str, commitment: str, match: Match, seats: Sequence[str], seat: int) -> str:
    """A nonce that holds for one seat of one set-up alone. `seats` has "human" or a level for each."""
    basic = find_game(match.game).presets["basic"].as_dict()
    options = {name: value for name, value in match.options.as_dict().items() if value != basic[name]}
    return f"{random}5ea7ed005ea7ed00{_digest([random, commitment, match.game, options, seats, seat])[:32]}"


def nonce_fits(nonce: str, commitment: str, match: Match, seats: Sequence[str], seat: int) -> bool:
    """Only a bound nonce can fail to."""
    bound = _BOUND_NONCE.fullmatch(nonce)
    return not bound or nonce == bound_nonce(bound[1], commitment, match, seats, seat)


def fair_deck(match: Match, seed: str, nonces: Sequence[str], round_number: int) -> Deck:
    return find_game(match.game).shuffle(
        match.options, len(match.players), HashDice(seed, nonces, round_number)
    )


def sealed_record(match: Match, seed: str, nonces: Sequence[str]) -> Record:
    """A served match's record: counted rounds only, and the seed only once the match is over."""
    record = record_of(match)
    record = replace(record, rounds=record.rounds[: len(match.rounds)])
    shown = seed if match.over else None
    return replace(record, fairness=Fairness(commitment_to(seed), tuple(nonces), shown, _checksums(record)))


def _checksums(record: Record) -> dict[str, str]:
    parts: dict[str, object] = {
        "rules": [record.game, record.rules, record.options],
        "players": [record.players, record.seats],
        **{f"moves_{number}": recorded.moves for number, recorded in enumerate(record.rounds, 1)},
        **{f"covered_{n}": each.covered for n, each in enumerate(record.rounds, 1) if each.covered},
        **({} if record.resigned is None else {"resigned": record.resigned}),
    }
    return {name: _digest(part)[:12] for name, part in parts.items()}


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Verdict:
    """`faults` is empty if the record is sound."""

    rounds: int
    commitment: str
    faults: tuple[str, ...]


def verify(record: Record, commitment: str | None = None, nonces: Sequence[str] = ()) -> Verdict:
    """Check a record against itself, and against the commitment and nonces that players saw."""
    proof = record.fairness
    if proof is None:
        raise RecordError(
            "it has no [fairness] section: only matches dealt by `yazdah serve` can be verified"
        )
    if proof.seed is None:
        raise RecordError("it has no seed: the server reveals that when the match is over")
    faults = []
    if commitment is not None and commitment.strip().lower() != proof.commitment.lower():
        faults.append("the commitment is not the one that you saw")
    recorded_nonces = {nonce.lower() for nonce in proof.nonces if nonce}
    if any(nonce.strip().lower() not in recorded_nonces for nonce in nonces):
        faults.append("your nonce is not among the record's nonces")
    faults += _deal_faults(record, proof, proof.seed)
    faults += _play_faults(record, proof)
    return Verdict(len(record.rounds), proof.commitment, tuple(faults))


def _deal_faults(record: Record, proof: Fairness, seed: str) -> list[str]:
    match = unplayed(record)

    def is_fair(number: int, recorded: RecordedRound) -> bool:
        try:
            return deck_of(match, recorded) == fair_deck(match, seed, proof.nonces, number)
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
        if not match.over:
            faults.append("the match is not over, yet its seed is given: its end was cut off or altered")
    if not proof.checksums:
        return [*faults, "the checksums were removed"]
    found = _checksums(standard)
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
