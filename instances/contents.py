"""An instance's bytes, as ``save`` writes them, and the hash that names it by them."""

import hashlib
import json

from instances.files import _plain, to_document
from instances.instance import Instance


def file_bytes(instance: Instance) -> bytes:
    members = (
        f"{json.dumps(key)}: {json.dumps(value, separators=(',', ':'), default=_plain)}"
        for key, value in to_document(instance).items()
    )
    return ("{" + ",\n ".join(members) + "}\n").encode()


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def content_hash(instance: Instance) -> str:
    """Return the SHA-256 of the instance's file, however it was laid out or packed when read."""
    return sha256(file_bytes(instance))
