import atexit
import os
import shutil
import tempfile

os.environ["AXIOM_MODELS"] = os.environ["AXIOM_VISION_MODELS"] = ""
os.environ["AXIOM_AUDIT_SHARE"] = "0"  # or a card would turn up at random
os.environ["AXIOM_DATA_DIR"] = tempfile.mkdtemp(prefix="axiom-tests-")
atexit.register(shutil.rmtree, os.environ["AXIOM_DATA_DIR"], ignore_errors=True)

from axiom.site.settings import *  # noqa: E402, F403
from axiom.site.settings import CACHES, CHANNEL_LAYERS, DATA_DIR, DATABASES, EMBEDDED  # noqa: E402

if EMBEDDED:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
else:
    # pytest-django gives each worker a database of its own, but they all share one Redis.
    CACHES["default"]["KEY_PREFIX"] = CACHES["texts"]["KEY_PREFIX"] = DATA_DIR.name
    CHANNEL_LAYERS["default"]["CONFIG"]["prefix"] = DATA_DIR.name
ALLOWED_HOSTS = ["testserver"]
CELERY_TASK_ALWAYS_EAGER = CELERY_TASK_EAGER_PROPAGATES = True
PASSWORD_HASHERS = [
    f"django.contrib.auth.hashers.{name}PasswordHasher" for name in ("MD5", "PBKDF2")
]
