"""The secrets that stand for a seat or a player. Only their hashes are stored."""

import hashlib
import secrets

from yazdah.support.text import normalised

__all__: list[str] = []

KEY_PREFIX = "key_"
# Figures alone: they are read aloud alike in any language, and every keyboard has them.
RECOVERY_DIGITS = 16
_STRETCHING = 20_000


def new_token() -> str:
    return secrets.token_hex(20)


def new_key() -> str:
    return KEY_PREFIX + secrets.token_hex(24)


def hash_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def new_recovery_code() -> str:
    digits = f"{secrets.randbelow(10**RECOVERY_DIGITS):0{RECOVERY_DIGITS}}"
    return " ".join(digits[start : start + 4] for start in range(0, RECOVERY_DIGITS, 4))


def recovery_hash(typed: str) -> str:
    """Slow, to hinder a search of a stolen database; with one salt for all, to look a code up by it."""
    code = "".join(filter(str.isalnum, normalised(typed).lower()))
    return hashlib.pbkdf2_hmac("sha256", code.encode(), b"yazdah recovery", _STRETCHING).hex()
