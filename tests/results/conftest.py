from tests.lms.conftest import lms, loopback_is_allowed  # noqa: F401
