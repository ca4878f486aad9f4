"""Failures that the user can act on. Each message says what is wrong and what to do."""


class JTGraphFormerError(Exception):
    pass


class ModelFileError(JTGraphFormerError):
    pass


class DataError(JTGraphFormerError):
    pass
