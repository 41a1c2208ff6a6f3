"""An instance's bytes, as ``save`` writes them, and the hash that names it by them."""

from instances.files import to_text
from instances.instance import Instance


def file_bytes(instance: Instance) -> bytes:
    return to_text(instance).encode()


def sha256(data: bytes) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()


def content_hash(instance: Instance) -> str:
    """Return the SHA-256 of the instance's file, however it was laid out or packed when read."""
    return sha256(file_bytes(instance))
