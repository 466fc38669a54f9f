"""One settings module for a laptop and a venue. docs/deployment.md lists the variables."""

from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from shuffleup import catalogues, installation

django_stubs_ext.monkeypatch()  # lets annotations subscript Django's classes

env = environ.Env()
PACKAGE = Path(__file__).parent
DATA_FOLDER = installation.data_folder()
DATABASE_URL: str = env.str("DATABASE_URL", "")
REDIS_URL = installation.redis(env.str("REDIS_URL", ""))
PUBLIC_URL = installation.public_url(env.str("SHUFFLEUP_URL", ""))
BOUND_TO = "127.0.0.1"  # `serve` sets the real address

DEBUG = False
SECRET_KEY = env.str("SECRET_KEY", "") or installation.secret_key(DATA_FOLDER)
ROOT_URLCONF = "shuffleup.urls"
ASGI_APPLICATION = "shuffleup.asgi.application"

INSTALLED_APPS = [
    "shuffleup",
    "backups",
    "screens",
    "schedule",
    "leagues",
    "tournaments",
    "tables",
    "accounts",
    "live",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
]

MIDDLEWARE = [
    "live.robots.noindex_by_default",
    "accounts.languages.follow_the_reader",
    "live.network.refuse_unknown_hosts",
    "live.addresses.note_other_devices",
    "shuffleup.server.outage_responses.watch_writes",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "live.network.allow_own_sockets",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.limits.limit_form_fields",
    "accounts.guesses.limit_guesses",
    "axes.middleware.AxesMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "shuffleup.template_loader.Templates",
        "NAME": "django",
        # Inside the package in a wheel, beside it in a checkout.
        "DIRS": [PACKAGE / "templates", PACKAGE.parent / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    [
                        "shuffleup.template_loader.Loader",
                        "django.template.loaders.app_directories.Loader",
                    ],
                )
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.cache",
                "django.templatetags.i18n",
                "django.templatetags.static",
                "live.templatetags.sharing",
                "live.templatetags.loops",
                "common.language_tags",
                "tournaments.play.templatetags",
                "tournaments.web.templatetags",
            ],
            "libraries": {
                "alerts": "tournaments.alerts.templatetags",
                "forecast": "tournaments.setup.templatetags",
                "rulebook": "tournaments.rulebook.templatetags",
                "tabs": "tournaments.web.tabs",
                "words": "tournaments.web.script_words",
            },
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "accounts.actors.template_context",
            ],
        },
    }
]
STATIC_URL = f"/static/{installation.fingerprint(PACKAGE / 'static', version('django-htmx'))}/"

LANGUAGE_CODE = "en"
LOCALE_PATHS = [DATA_FOLDER / "locale", catalogues.FOLDER]  # a host's own corrections come first
LANGUAGES = [(tag, tag) for tag in catalogues.tags_in(*LOCALE_PATHS)]
LANGUAGE_COOKIE_NAME = "shuffleup_language"  # common/page.js sets it
TIME_ZONE = "UTC"
USE_TZ = True

# Storage

DATABASES = {
    "default": installation.postgresql(DATABASE_URL)
    if DATABASE_URL
    else installation.sqlite(DATA_FOLDER / "shuffleup.sqlite3")
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = 6 * 1024 * 1024  # a 5 MB import and the form around it
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # the structure editor's 500 rows

# Reaching players who have no page open

PUSH_IS_ON = PUBLIC_URL.startswith("https://")  # browsers allow it nowhere else
EXTRA_PUSH_SERVICES: list[str] = env.list("PUSH_SERVICES", default=[])
EMAIL_URL: str = env.str("EMAIL_URL", "")
MAIL_IS_ON = bool(EMAIL_URL and PUBLIC_URL)  # the links in a mail need an address that lasts
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or f"poker@{urlsplit(PUBLIC_URL).hostname}"
EMAIL_TIMEOUT = 10
vars().update(installation.mail(EMAIL_URL))

# Celery and Channels: in this process on a laptop, through Redis in a venue

CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # a command must not wait for a broker; the sweep catches up
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_TIMER_PRECISION = 0.05  # with the default, a level changes a second late
CELERY_BEAT_SCHEDULE = {
    "heartbeat": {"task": "shuffleup.tasks.heartbeat", "schedule": 2, "options": {"expires": 5}},
    "sweep": {"task": "tournaments.tasks.sweep", "schedule": 5, "options": {"expires": 5}},
    "backups": {"task": "backups.tasks.roll", "schedule": 60, "options": {"expires": 60}},
    "tidy": {"task": "accounts.tasks.tidy", "schedule": 3600},
    "summaries": {
        "task": "tournaments.tasks.store_summaries",
        "schedule": 30,
        "options": {"expires": 30},
    },
    "rankings": {
        "task": "leagues.tasks.store_rankings",
        "schedule": 30,
        "options": {"expires": 30},
    },
    "nights": {"task": "schedule.tasks.make_nights", "schedule": 60, "options": {"expires": 60}},
}
if PUSH_IS_ON or MAIL_IS_ON:
    CELERY_BEAT_SCHEDULE |= {
        "alerts": {"task": "tournaments.tasks.alert", "schedule": 2, "options": {"expires": 2}},
        "subscriptions": {"task": "tournaments.tasks.forget_subscriptions", "schedule": 3600},
        "mail": {"task": "tournaments.tasks.mail", "schedule": 15, "options": {"expires": 15}},
    }
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
CHANNEL_LAYERS: dict[str, Any]
CACHES: dict[str, Any]
if REDIS_URL:
    # Pub/sub ignores Redis's database number, so installations are told apart by a prefix.
    REDIS_PREFIX = f"shuffleup:{DATABASES['default']['NAME']}:"
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "global_keyprefix": REDIS_PREFIX,
        "socket_connect_timeout": 2,
        "socket_timeout": 5,
        "max_retries": 0,
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": REDIS_PREFIX},
        }
    }
    CACHES = {  # how far a long command has got, and who has been heard from
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": REDIS_PREFIX,
            "OPTIONS": {"socket_connect_timeout": 0.5, "socket_timeout": 0.5},
        }
    }
else:
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}
    CHANNEL_LAYERS = {"default": {"BACKEND": "live.layer.ThreadSafeLayer"}}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 100_000},
        }
    }
# For `{% cache %}`. A fragment's key holds all that it shows, so no process can have a stale one.
CACHES["template_fragments"] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "LOCATION": "fragments",
    "OPTIONS": {"MAX_ENTRIES": 3000},
}

# Access

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "lobby"
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # a whole room can share one address
AXES_USERNAME_CALLABLE = "accounts.signing_in.axes_username"
AXES_CLIENT_IP_CALLABLE = "accounts.guesses.address_of"
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

# A laptop's addresses can change during a game, so live.network checks the Host header instead.
ALLOWED_HOSTS = ["*"]
EXTRA_HOSTS: list[str] = env.list("ALLOWED_HOSTS", default=[])
if PUBLIC_URL:
    EXTRA_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

# Browsers drop Secure cookies on a plain-http LAN.
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https://")
if SESSION_COOKIE_SECURE:
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    # These are for programs, whose token has been sent already. A redirect would also drop a POST.
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^api/"]
    # Trusted from any address. Otherwise a proxy missing from FORWARDED_ALLOW_IPS would cause an
    # endless redirect.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    # Browsers' preload list wants a year, so only a venue that asks for one can be put on it.
    SECURE_HSTS_SECONDS = installation.whole_number("HSTS_SECONDS", 30 * 24 * 3600)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
SESSION_COOKIE_NAME = "shuffleup_session"
CSRF_COOKIE_NAME = "shuffleup_csrf"
CSRF_FAILURE_VIEW = "accounts.errors.csrf_failure"
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
X_FRAME_OPTIONS = "DENY"  # but see common/iframes.py
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF],
        "font-src": [SELF],
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "media-src": ["data:"],  # the silent clip that keeps a screen awake
        "frame-src": [SELF],  # a paired TV shows its display in an iframe
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {
        "hide_links": {"()": "accounts.logs.HideLinks"},
        "in_one_line": {"()": "shuffleup.outages.InOneLine"},
    },
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": ["in_one_line", "hide_links"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING", "handlers": []},
        "django.request": {"level": "ERROR"},  # a refusal is an answer, not a fault
    },
}
