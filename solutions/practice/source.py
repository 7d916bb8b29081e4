"""Run code that a reader typed, and describe its errors by the reader's own lines."""

import ast
import linecache
import traceback
from typing import Any

import numpy as np

FILE = "<your code>"


def execute(code: str, namespace: dict[str, Any]) -> object:
    r"""Run code with `np` defined; as in a notebook, the value is that of its last expression.

    >>> execute("x = np.ones(2)\nint(x @ x)", {})
    2
    """
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
    namespace |= {"__name__": "__main__", "np": np}
    tree = ast.parse(code.removeprefix("\ufeff"), FILE)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, FILE, "exec"), namespace)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), FILE, "eval"), namespace)
    return None


def describe(error: BaseException, file: str = FILE) -> str:
    """An error, under the last line of `file` that led to it.

    >>> describe(ValueError("no good"))
    'ValueError: no good'
    """
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
    place = f"Line {frames[-1].lineno}: {frames[-1].line}\n" if frames else ""
    message = "".join(traceback.format_exception_only(error)).rstrip()
    return place + message.replace(f'  File "{FILE}", line', "Line", 1)
