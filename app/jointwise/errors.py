"""Failures that the user can act on."""


class JointwiseError(Exception):
    """Its message says what went wrong and what to do. It is shown without a traceback."""


class CancelledError(JointwiseError):
    """The user stopped the job."""
