import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile


def stored_secret_key(data_dir: Path) -> str:
    """This installation's own key, made on first use, so that there is never a default one."""
    path = data_dir / "secret_key"
    if not path.exists():
        # Linked into place, so that of two processes starting at once only one key is ever read.
        with NamedTemporaryFile("w", dir=data_dir) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()
