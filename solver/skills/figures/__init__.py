from collections.abc import Mapping


def draw(spec: Mapping[str, object]) -> str:
    raise NotImplementedError
