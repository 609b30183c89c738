"""The package's exceptions and its warning."""


class Error(Exception):
    """The base of every exception of this package. Whatever was refused has changed nothing."""

    __module__ = "gamedefs"


class MissingError(Error, KeyError):
    """No record, key or column has that name."""

    __module__ = "gamedefs"

    # KeyError would put the whole message in quotes.
    __str__ = Exception.__str__


class ParseError(Error, ValueError):
    """Text that the game would reject. For several bad files, the attributes are those of the first."""

    __module__ = "gamedefs"

    def __init__(self, message: str, path: str | None = None, line: int = 1, column: int = 1) -> None:
        super().__init__(message)
        self.path = path
        self.line = line
        self.column = column


class DataWarning(UserWarning):
    """Some data was skipped, or could not be used as it stands."""

    __module__ = "gamedefs"
