import re

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # a NUL, or half of a surrogate pair


def storable(text: str) -> str:
    """With U+FFFD for each character that PostgreSQL would refuse."""
    return _UNSTORABLE.sub("\ufffd", text)
