"""Failures that the user can act on."""

# It leaves the URL out, which may hold a password.
URL_IS_NO_FILE = "A URL is not a file. To watch a stream, run `jointwise live --source URL`."


class JointwiseError(Exception):
    """Its message says what went wrong and what to do. It is shown without a traceback."""


class CancelledError(JointwiseError):
    """The user stopped the job."""
