"""Short stamps, by which saved work knows what it answered."""

from zlib import crc32


def stamp(*facts: object) -> str:
    """Eight characters that change with the facts. Saved work holds them, so the same facts must keep theirs."""
    return f"{crc32(ascii(facts).encode()):08x}"


def shelved(name: str, its_stamp: str = "") -> str:
    """The name under which work waits while its question or its view asks something else."""
    return f"{name}@{its_stamp}"
