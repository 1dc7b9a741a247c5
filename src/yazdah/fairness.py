"""A deal that can be checked. docs/fairness.md gives the procedure, which must never change."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from yazdah.core.dealing import Deck
from yazdah.games import find_game
from yazdah.match import Match, record_of
from yazdah.record import Fairness, Record

__all__: list[str] = []

_WORDS = 1 << 32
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


def is_bound(nonce: str) -> bool:
    return bool(_BOUND_NONCE.fullmatch(nonce))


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
    return replace(record, fairness=Fairness(commitment_to(seed), tuple(nonces), shown, checksums_of(record)))


def checksums_of(record: Record) -> dict[str, str]:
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
