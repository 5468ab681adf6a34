"""Every setting that an operator can change is an environment variable: see .env.example."""

import os
from collections.abc import Callable
from ipaddress import ip_network
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
import platformdirs
from csp.constants import NONE, SELF, UNSAFE_INLINE
from django import forms
from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured

from axiom.lib.postgresql import WatchedConnection
from axiom.llm.config import configured_models, configured_searches, default_seconds
from axiom.site.secret_key import stored_secret_key

django_stubs_ext.monkeypatch(extra_classes=[forms.ModelChoiceField])
env = environ.Env()
_PACKAGE = Path(__file__).parents[1]
if (_env_file := _PACKAGE.parent / ".env").is_file():
    env.read_env(_env_file)

# Idle BLAS threads spin, at 30 ms of CPU a question.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("LANGGRAPH_STRICT_MSGPACK", "true")
# ONNX Runtime would report to Microsoft, and the model's download to Hugging Face.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
# Another program's variable could send whole questions to LangSmith. This one outranks the rest.
os.environ["LANGSMITH_TRACING_V2"] = "false"
# fastembed and Hugging Face write to standard error themselves, even on a healthy first start.
# Axiom logs their real failures.
os.environ.setdefault("LOGURU_AUTOINIT", "false")
os.environ.setdefault("TQDM_DISABLE", "1")
os.environ.setdefault("HF_HUB_VERBOSITY", "critical")

DATA_DIR = Path(env("AXIOM_DATA_DIR", default="") or platformdirs.user_data_dir("axiom"))
DATA_DIR = DATA_DIR.expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
MODEL_DIR = Path(env("AXIOM_MODEL_DIR", default="") or platformdirs.user_cache_dir("axiom"))
LEASE_SECONDS = env.float("AXIOM_LEASE_SECONDS", default=30)
STOP_SECONDS = env.float("AXIOM_STOP_SECONDS", default=20)
AUDIT_SHARE = env.float("AXIOM_AUDIT_SHARE", default=0.02)

GIVEN_SECRET_KEY = env("SECRET_KEY", default="")
SECRET_KEY = GIVEN_SECRET_KEY or stored_secret_key(DATA_DIR)
DEBUG = env.bool("AXIOM_DEBUG", default=False)
ALLOWED_HOSTS = env.list("ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
SITE_URL = env("AXIOM_SITE_URL", default="http://localhost:8000").rstrip("/")
TIME_ZONE = env("TIME_ZONE", default="UTC")
LANGUAGE_CODE = "en-gb"

BEHIND_HTTPS = env.bool("AXIOM_HTTPS", default=False)
if BEHIND_HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    # Probes and programs may come straight to Axiom, and a redirect would turn a POST into a GET.
    SECURE_REDIRECT_EXEMPT = [r"^health$", r"^api/v1/"]
    SECURE_HSTS_SECONDS = env.int("AXIOM_HSTS_SECONDS", default=365 * 24 * 3600)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    ALLAUTH_TRUSTED_PROXY_COUNT = 1


def _read_url(name: str, read: Callable[[str], Any]) -> Any:
    try:
        return read(os.environ[name])
    except ValueError:  # whose message would quote part of the password
        raise ImproperlyConfigured(
            f"{name} is not a valid URL. Percent-encode any / ? # or [ in its password."
        ) from None


EMAIL_BACKEND = "axiom.site.mail.Unsent"
if env("EMAIL_URL", default=""):
    vars().update(_read_url("EMAIL_URL", env.email_url_config))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env("DEFAULT_FROM_EMAIL", default="Axiom <axiom@localhost>")

try:
    MODELS = configured_models(env.list("AXIOM_MODELS", default=[]), os.environ)
    VISION_MODELS = configured_models(env.list("AXIOM_VISION_MODELS", default=[]), os.environ)
except ValueError as error:
    raise ImproperlyConfigured(f"AXIOM_MODELS or AXIOM_VISION_MODELS: {error}") from None
MODEL_SECONDS = env.float("AXIOM_MODEL_SECONDS", default=default_seconds([*MODELS, *VISION_MODELS]))
MONTHLY_TOKENS = env.int("AXIOM_MONTHLY_TOKENS", default=20_000_000)
MODEL_QUESTIONS_PER_HOUR = env.int("AXIOM_MODEL_QUESTIONS_PER_HOUR", default=30)
MAX_AGENT_HOPS = env.int("MAX_AGENT_HOPS", default=8)
WEB_SEARCHES = configured_searches(os.environ)
EXPORTS_TRACES = bool(env("OTEL_EXPORTER_OTLP_ENDPOINT", default=""))
# Not by the address above, which may take only traces, as Langfuse's does.
EXPORTS_METRICS = bool(env("OTEL_EXPORTER_OTLP_METRICS_ENDPOINT", default=""))
API_CALLS_PER_MINUTE = env.int("AXIOM_API_CALLS_PER_MINUTE", default=3000)
RAG_TOP_K = env.int("RAG_TOP_K", default=5)
RAG_SCORE_THRESHOLD = env.float("RAG_SCORE_THRESHOLD", default=0.40)
try:
    PRIVATE_NETWORKS = [
        ip_network(each.strip()) for each in env.list("AXIOM_PRIVATE_NETWORKS", default=[])
    ]
except ValueError as error:
    raise ImproperlyConfigured(f"AXIOM_PRIVATE_NETWORKS: {error}") from None

# The two ways to run. This is the only place that chooses.

DATABASE_URL = env("DATABASE_URL", default="")
REDIS_URL = env("REDIS_URL", default="")
EMBEDDED = not DATABASE_URL
if bool(DATABASE_URL) != bool(REDIS_URL):
    raise ImproperlyConfigured("Set both DATABASE_URL and REDIS_URL, or neither.")

DATABASES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]  # "texts" is for all that may quote a student: erasure clears it
if EMBEDDED:
    DATABASES = {
        "default": {
            "ENGINE": "axiom.site.backends.sqlite",
            "NAME": DATA_DIR / "axiom.sqlite3",
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; "
                "PRAGMA secure_delete=ON",
                # A deferred transaction that starts to write fails at once if another is writing.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "axiom.site.backends.channel_layer.ChannelLayer"}}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},  # the sign-in throttle counts here
        },
        "texts": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "LOCATION": "texts",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        },
    }
else:
    if not DATABASE_URL.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgresql://.")
    DATABASES = {"default": _read_url("DATABASE_URL", env.db_url_config)}
    DATABASES["default"] |= {
        "ENGINE": "axiom.site.backends.postgresql",
        # Each query carries its school (see `row_security`), which a named cursor cannot.
        "DISABLE_SERVER_SIDE_CURSORS": True,
        "OPTIONS": {
            "pool": {
                "connection_class": WatchedConnection,
                "min_size": 1,
                "max_size": 20,
                "timeout": 10,
                # Giving up on a connection soon keeps the pool's pauses short after a long outage.
                "reconnect_timeout": 5,
            },
            "connect_timeout": 10,
            "tcp_user_timeout": 30_000,  # or a server that vanished holds a thread for 15 minutes
            **DATABASES["default"].get("OPTIONS", {}),
        },
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "axiom.site.backends.redis_layer.RedisLayer",
            "CONFIG": {"url": REDIS_URL},
        }
    }
    CACHES = {
        "default": {"BACKEND": "axiom.site.backends.redis_cache.Cache", "LOCATION": REDIS_URL},
        "texts": {"BACKEND": "axiom.site.backends.redis_cache.TextCache", "LOCATION": REDIS_URL},
    }

REDIS_OPTIONS = {"socket_timeout": 2, "socket_connect_timeout": 2, "socket_keepalive": True}
# Kombu has no time limits of its own. A job is offered once: see `ThreadTask` for what follows.
CELERY_BROKER_TRANSPORT_OPTIONS = {**REDIS_OPTIONS, "max_retries": 0}
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_TASK_DEFAULT_QUEUE = "upkeep"
CELERY_TASK_ROUTES = {
    "tutoring.tasks.answer_question": {"queue": "questions"},
    "tutoring.tasks.mark_stale_attempts": {"queue": "questions"},
    "tutoring.tasks.answer_with_models": {"queue": "models"},
    "api.tasks.answer_in_stream": {"queue": "models"},
    "api.tasks.send_notice": {"queue": "webhooks"},
    "lms.tasks.*": {"queue": "lms"},
    "knowledge.tasks.retry_lapsed_imports": {"queue": "upkeep"},
    "privacy.tasks.apply_retention": {"queue": "background"},
    "privacy.tasks.delete_unused_pictures": {"queue": "background"},
    **{f"{app}.tasks.*": {"queue": "background"} for app in ("courses", "knowledge", "documents")},
}
# How many jobs of each queue one process runs at a time, so that none can hold up another.
JOB_THREADS = {"questions": 4, "models": 16, "lms": 2, "webhooks": 4, "background": 2, "upkeep": 4}
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_BACKEND_THREAD_SAFE = True  # there is none, and each request would make its own
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # however long Redis is away
CELERY_WORKER_POOL = "axiom.site.backends.worker_pool:FairPool"
CELERY_WORKER_CONSUMER = "axiom.site.backends.worker_consumer:ReconnectingConsumer"
# No limit: a worker can give a school its turn only if it has seen that school's jobs.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
# Every process may run this schedule, so each job on it must be safe to run twice.
_SWEEP_SECONDS = LEASE_SECONDS / 3
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in {
        "tutoring.tasks.retry_lapsed_questions": _SWEEP_SECONDS,
        "feedback.tasks.resume_decided_reviews": _SWEEP_SECONDS,
        "feedback.tasks.mail_digests": 600,
        "feedback.tasks.tidy_cards": 3600,
        "api.tasks.send_due_notices": _SWEEP_SECONDS,
        "api.tasks.forget_old_calls": 3600,
        "privacy.tasks.apply_every_retention": 3600,
        "privacy.tasks.finish_erasures": 30,
        "safety.tasks.mail_every_alert": 60,
        "assignments.tasks.mark_closed_tests": 30,
        "lms.tasks.send_owed_scores": 60,
        "lms.tasks.sync_old_rosters": 3600,
        "courses.tasks.mail_every_invitation": 600,
        "knowledge.tasks.embed_every_bank": 600,
        "documents.tasks.embed_every_passage": 600,
        "knowledge.tasks.retry_lapsed_imports": _SWEEP_SECONDS,
    }.items()
}

OWN_APPS = [
    "axiom.site",
    "axiom.privacy",
    "axiom.lms",
    "axiom.api",
    "feedback",
    "tutoring.assignments",
    "tutoring.practice",
    "tutoring.safety",
    "tutoring.chat",
    "knowledge.documents",
    "knowledge.bank",
    "axiom.llm",
    "axiom.courses",
    "axiom.accounts",
]
INSTALLED_APPS = [
    *OWN_APPS,
    "daphne",  # before staticfiles, so that runserver serves the websocket too
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "axiom.site.monitoring.observers.middleware",
    "axiom.site.monitoring.health.middleware",
    "django.middleware.security.SecurityMiddleware",
    "axiom.site.web.static_files.middleware",
    "axiom.site.web.security.never_stored",
    "csp.middleware.CSPMiddleware",
    "axiom.site.web.repeats.middleware",
    "axiom.lms.framing.middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axiom.accounts.demo_access.middleware",
    "allauth.account.middleware.AccountMiddleware",
    "tutoring.safety.middleware.ScreeningMiddleware",  # before anything that could refuse a student
    "axiom.site.web.rates.RateMiddleware",
]
ROOT_URLCONF = "axiom.site.urls"
ASGI_APPLICATION = "axiom.site.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# A wheel carries the templates inside the package, and a checkout has them beside it.
_TEMPLATES = _PACKAGE / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_TEMPLATES if _TEMPLATES.is_dir() else _PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
FORM_RENDERER = "axiom.site.web.stale_forms.Renderer"
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "axiom.site.web.uploads.NamelessFileHandler",
]
SESSION_ENGINE = "axiom.accounts.sessions"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

STATIC_URL = "/static/"
# Straight from the packages, unless `collectstatic` has compressed them and named them by content.
STATIC_ROOT = env("AXIOM_STATIC_DIR", default="") or None
SERVESTATIC_USE_FINDERS = not STATIC_ROOT
if STATIC_ROOT:
    STORAGES = {
        **global_settings.STORAGES,
        "staticfiles": {"BACKEND": "axiom.site.web.static_files.Storage"},
    }

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF],
        "object-src": [NONE],
        "style-src": [SELF, UNSAFE_INLINE],  # KaTeX lays out with style attributes
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "allauth.account.auth_backends.AuthenticationBackend",
    "axiom.lms.backends.IssuerBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "accounts:home"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_SIGNUP_FORM_CLASS = "axiom.courses.forms.SignupForm"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Axiom] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
SOCIALACCOUNT_ADAPTER = "axiom.lms.sign_on.Adapter"
ACCOUNT_PREVENT_ENUMERATION = "strict"  # or signing up would say which addresses have an account
# A whole school shares one address, so the tight limit is the one on each account.
ACCOUNT_RATE_LIMITS = {
    "login": "600/m/ip",
    "login_failed": "120/m/ip,5/5m/key",
    "reset_password": "200/m/ip,5/m/key",
    "reset_password_from_key": "200/m/ip",
    "signup": "200/m/ip",
    "join_course": "10/m/user",
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["axiom.api.keys.ApiKeyAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["axiom.api.keys.HasScope"],
    "DEFAULT_THROTTLE_CLASSES": ["axiom.api.keys.KeyThrottle"],
    "DEFAULT_SCHEMA_CLASS": "axiom.api.schema.Schema",
    "DEFAULT_PARSER_CLASSES": ["axiom.api.parsers.ShallowJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "UNICODE_JSON": False,  # a request may hold half a surrogate pair, which UTF-8 cannot
    "EXCEPTION_HANDLER": "axiom.api.errors.as_problem",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Axiom",
    "VERSION": "1",
    "DESCRIPTION": "Send a school's key in the X-API-Key header.",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],  # which would name a component after each list of choices
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

LOG_LEVEL = env("AXIOM_LOG_LEVEL", default="info").upper()
if LOG_LEVEL not in ("DEBUG", "INFO", "WARNING"):
    raise ImproperlyConfigured("AXIOM_LOG_LEVEL must be debug, info or warning.")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "axiom.site.monitoring.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "INFO" if DEBUG else "ERROR"},
        # `monitoring.observers` logs these itself, without the path.
        "django.request": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},  # it warns of each try at a server that is away
    },
}
