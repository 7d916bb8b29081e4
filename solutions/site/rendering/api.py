"""The API reference, from docstrings, and the links to it from the exercises."""

import ast
import html
import importlib
import inspect
import re
import textwrap
from types import ModuleType
from typing import Any

from solutions.site.elements import Fence
from solutions.site.page import link
from solutions.site.rendering import code
from solutions.site.rendering.canvas import Canvas
from solutions.site.topics import TOOLING


def document(canvas: Canvas, names: str) -> str:
    """Markdown for every public function and class of the modules named, each listed once."""
    sections, listed = [], set()
    for name in names.split():
        module = importlib.import_module(name)
        members = {key: value for key, value in _members(module).items() if value not in listed}
        listed |= set(members.values())
        if members or "." not in name.removeprefix("solutions."):
            sections.append(_prose(canvas, module))
        for key, member in members.items():
            title = f"{name.removeprefix('solutions.')}.{key}"
            source = inspect.getsource(member)
            listing = code.highlight(source, "python")
            sections += [
                f"## `{title}` {{#{_anchor(member)}}}",
                canvas.block(code.highlight(_signature(source), "python")),
                _prose(canvas, member),
                canvas.block(
                    f'<details class="source"><summary>Source</summary>{listing}</details>'
                ),
            ]
    return "\n\n".join(sections)


def link_functions(canvas: Canvas) -> None:
    """End a page with links to the documented functions that its code calls."""
    fences = [e for e in canvas.page.elements if isinstance(e, Fence)]
    source = "\n".join(re.sub(r"(?m)^>>> ", "", fence.code) for fence in fences)
    links = {}
    for package, names in re.findall(r"(?m)^from (solutions[\w.]*) import ([\w, ]+)$", source):
        if package.partition(".")[2].partition(".")[0] in TOOLING:
            continue
        for name in filter(str.isidentifier, names.replace(" ", "").split(",")):
            imported = getattr(__import__(package, fromlist=[name]), name)
            members = _members(imported) if inspect.ismodule(imported) else {}
            used = {f"{name}.{key}": value for key, value in members.items()} or {name: imported}
            for label, member in used.items():
                if _is_documented(member) and re.search(rf"\b{re.escape(label)}\b", source):
                    page = f"reference/api/{member.__module__.split('.')[1]}.md"
                    links[label] = f"[`{label}`]({link(canvas.path, page)}#{_anchor(member)})"
    if links:
        end = len(canvas.page.text)
        listing = ", ".join(links[label] for label in sorted(links))
        canvas.splice(end, end, f"\n\nThe code behind this page: {listing}.\n{{.functions}}\n")


def _is_documented(member: object) -> bool:
    is_code = inspect.isfunction(member) or inspect.isclass(member)
    return is_code and member.__module__.startswith("solutions.")


def _members(module: ModuleType) -> dict[str, Any]:
    exported = getattr(module, "__all__", ())
    return {
        name: member
        for name, member in vars(module).items()
        if _is_documented(member) and not name.startswith("_")
        if member.__module__ == module.__name__ or name in exported
    }


def _anchor(member: Any) -> str:
    return f"{member.__module__}.{member.__name__}".removeprefix("solutions.")


def _signature(source: str) -> str:
    """The lines that open a definition; for a class, its fields too."""
    node = ast.parse(source).body[0]
    assert isinstance(node, ast.FunctionDef | ast.ClassDef)
    opening = "\n".join(source.splitlines()[node.lineno - 1 : node.body[0].lineno - 1])
    fields = [ast.unparse(field) for field in node.body if isinstance(field, ast.AnnAssign)]
    if isinstance(node, ast.ClassDef):
        return "\n".join([opening, textwrap.indent("\n".join(fields), "    ")])
    return opening.removesuffix(":")


def _prose(canvas: Canvas, member: object) -> str:
    """A docstring as plain paragraphs, indented equations and doctests. It is not Markdown."""
    blocks = []
    for text in filter(None, (inspect.getdoc(member) or "").split("\n\n")):
        if text.startswith(">>>"):
            blocks.append(canvas.block(code.highlight(text, "pycon")))
        elif text.startswith(" "):
            blocks.append(canvas.block(code.printed(textwrap.dedent(text))))
        else:
            paragraph = "<p>{}</p>".format(re.sub("`(.+?)`", r"<code>\1</code>", html.escape(text)))
            blocks.append(canvas.block(paragraph, paragraph))
    return "".join(blocks)
