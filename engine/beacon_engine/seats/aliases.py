"""Ids for the phones. Real ones count steps and combatants, so their gaps would show secrets."""

from hashlib import blake2b


class Aliases:
    """Called with any texts, it gives an id that tells nothing to whoever lacks the secret."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def __call__(self, *parts: str) -> str:
        return blake2b(repr(parts).encode(), key=self._secret, digest_size=8).hexdigest()
