from pydantic import ValidationError


class Refused(Exception):
    """A launch, sign-in or call cannot go on. The message says why, for a person to read."""

    status: int | None = None  # of the reply, if a service refused


def first_error(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{' '.join(map(str, fault['loc'])) or 'JSON'}: {fault['msg'].lower()}"
