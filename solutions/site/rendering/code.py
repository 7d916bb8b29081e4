"""Code and printed text as HTML, in the markup that the theme styles."""

import functools
import html

import pygments
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name

_FORMATTER = HtmlFormatter(wrapcode=True)
_lexer = functools.cache(get_lexer_by_name)


def highlight(code: str, language: str) -> str:
    """A highlighted listing. An unknown language raises `ValueError`.

    >>> '<span class="k">pass</span>' in highlight("pass", "python")
    True
    """
    return str(pygments.highlight(code, _lexer(language), _FORMATTER))


def printed(text: str) -> str:
    """What code printed.

    >>> printed("1 < 2")
    '<pre class="printed" tabindex="0">1 &lt; 2</pre>'
    """
    return f'<pre class="printed" tabindex="0">{html.escape(text.rstrip())}</pre>'
