"""The errors a user can cause. Each says in one sentence what is wrong and what to do about it."""

from enum import IntEnum


class ExitCode(IntEnum):
    """How a command ended."""

    SOLVED = 0
    NO_ROUTE = 1
    BAD_INPUT = 2
    NO_MAZE = 3
    UNSURE = 4


class MazeError(Exception):
    """Base of every error that mazelens raises on purpose. Its text is meant for the user."""

    exit_code = ExitCode.BAD_INPUT


class BadInput(MazeError):
    """A file, an option or a correction that cannot be used."""


class CannotWrite(MazeError):
    """An output that cannot be written where, or in the format, it was asked for."""


class Conflict(CannotWrite):
    """A correction of a maze that somebody else has changed since it was opened."""


class NoMazeFound(MazeError):
    """The input was opened, and holds no maze."""

    exit_code = ExitCode.NO_MAZE


class NoMazeOnPage(NoMazeFound):
    """One page holds no maze, and the file has others."""
