from pydantic import ValidationError


class Refused(Exception):
    """A launch, sign-in or call cannot go on. The message says why, for a person to read."""


def first_error(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{' '.join(map(str, fault['loc'])) or 'JSON'}: {fault['msg'].lower()}"
