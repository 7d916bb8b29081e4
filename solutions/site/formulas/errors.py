"""The ways in which a formula can fail."""


class FormulaError(Exception):
    """A formula is false or cannot be tested; `line` is the page's line of the failing step."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


class ShapeError(FormulaError):
    """The shapes of two values do not fit."""


class DomainError(FormulaError):
    """A value is not a finite real number."""


class OutOfRangeError(FormulaError):
    """An index has no entry."""


class NoEntryError(OutOfRangeError):
    """The index is past the edge of a vector or matrix, rather than the end of a family."""


class FalseStepError(FormulaError):
    """A step can be evaluated, and is false."""
