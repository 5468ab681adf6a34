from pathlib import Path

from django.core.management import CommandError

from axiom.lib.subprocesses import BadFile
from knowledge.bank.importing.files import MAX_BYTES, read_safely
from knowledge.bank.importing.items import Item, Skipped


def read_bank(file: Path) -> list[Item | Skipped]:
    try:
        with file.open("rb") as opened:
            return read_safely(file.name, opened.read(MAX_BYTES + 1))
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    except BadFile as error:
        raise CommandError(f"Nothing was read from {file}. {error}") from None
