from typing import Any

from django.core.management import BaseCommand, CommandParser

from axiom.accounts import demo_access
from axiom.site import startup
from axiom.site.monitoring import logs
from axiom.site.web import security


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the pages, the sockets and the API."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        startup.require_free_port(host, port)
        logs.start_for_a_server()
        startup.prepare()
        security.warn_of_key()
        demo_access.listening_on = host
        self.stdout.write(f"Axiom is at http://{host}:{port}/")
        self.stdout.flush()
        startup.serve(host, port)
