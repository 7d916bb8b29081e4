"""Run a page's `>>>` examples in a notebook, where they stay checks that can fail."""

import doctest
from typing import Any


def confirm(examples: str, namespace: dict[str, Any]) -> None:
    r"""Run examples in a namespace; raise `AssertionError` if one prints other than it shows.

    >>> confirm(">>> x + 1\n3", {"x": 2})
    As shown.
    """
    test = doctest.DocTestParser().get_doctest(examples, {}, "this cell", None, 0)
    if not test.examples:
        raise ValueError("examples has no `>>> ` line, so nothing would be checked")
    test.globs = namespace
    failures: list[str] = []
    doctest.DocTestRunner(verbose=False).run(test, out=failures.append, clear_globs=False)
    if failures:
        raise AssertionError("".join(failures))
    print("As shown.")
