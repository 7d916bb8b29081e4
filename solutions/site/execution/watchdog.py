"""The time limit on a block, which holds even when the block is stuck inside C code."""

import faulthandler
import os

_NOWHERE = os.open(os.devnull, os.O_WRONLY)


def limit(seconds: float | None) -> None:
    """End this process unless it calls again within `seconds`; `None` lifts the limit."""
    faulthandler.cancel_dump_traceback_later()
    if seconds:
        faulthandler.dump_traceback_later(seconds, exit=True, file=_NOWHERE)


def cause(elapsed: float, seconds: float) -> str:
    """Why a process ended `elapsed` seconds into a block.

    >>> cause(60.01, 60)
    'this block ran past the time limit of 60 s'
    """
    if elapsed > 0.9 * seconds:
        return f"this block ran past the time limit of {seconds:g} s"
    return "this block made Python exit or crash"
