"""The lines under an exercise's introduction: its facts, prerequisites and controls."""

import re

from solutions.site.catalogue.forms import print_link
from solutions.site.catalogue.library import Entry, Library
from solutions.site.catalogue.listings import facts
from solutions.site.downloads import notebooks


def insert(markdown: str, entry: Entry, library: Library) -> str:
    """Put the header before the first section of an exercise."""
    about = facts(entry, library, entry.path)
    if required := entry.page.meta.get("requires"):
        links = (library.exercises[slug].link_from(entry.path) for slug in required)
        about.append(f"Builds on {', '.join(links)}")
    controls = [
        '<button type="button" class="needs-script" data-open-all>Open all solutions</button>',
        print_link(entry, library),
        *(notebooks.link(entry.path, kind) for kind in ("worksheet", "solution")),
    ]
    header = f"{' · '.join(about)}\n{{.facts}}\n\n" if about else ""
    header += f'<div class="controls" data-exercise="{entry.slug}">{"".join(controls)}</div>\n\n'
    section = re.search(r"^## |\Z", markdown, re.M)
    assert section
    return f"{markdown[: section.start()]}\n\n{header}{markdown[section.start() :]}"
