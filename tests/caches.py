from django.conf import settings


def caches_with(**options):
    """A value for the setting `CACHES`. With a new `KEY_PREFIX`, each cache is empty."""
    return {alias: each | options for alias, each in settings.CACHES.items()}
