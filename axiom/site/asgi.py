import os
from threading import Thread

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "axiom.site.settings")
django.setup(set_prefix=False)

# These import models, so they wait until Django is set up.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from axiom.site.celery import start_schedule  # noqa: E402
from axiom.site.warming import fetch_embedding_model, warm_up  # noqa: E402
from axiom.site.web.pages import PageHandler  # noqa: E402
from axiom.site.web.sockets import sockets  # noqa: E402

application = ProtocolTypeRouter({"http": PageHandler(), "websocket": sockets})

warm_up()
if settings.EMBEDDED:
    start_schedule()
else:
    Thread(target=fetch_embedding_model, daemon=True).start()
