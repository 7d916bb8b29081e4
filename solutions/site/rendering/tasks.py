"""Turn `<!-- task: name -->` into a prompt and a folded model answer."""

from solutions.site.rendering import code
from solutions.site.rendering.canvas import Canvas


def generate(canvas: Canvas, name: str) -> str:
    from solutions.practice.task import load

    task = load(name)
    answer = canvas.block(code.highlight(task.code(task.answer), "python"))
    return f"{task.prompt}\n\n/// solution | Model answer\n{answer}\n///"
