"""What a running server need not redo: MkDocs converts every page and template on each edit."""

from types import CodeType

from jinja2 import BytecodeCache
from jinja2.bccache import Bucket
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

_RESULTS = ("content", "toc", "_title_from_render", "present_anchor_ids")  # of `Page.render`


class Conversions:
    """A page is converted again if its Markdown, the settings or the list of pages changed."""

    def __init__(self) -> None:
        self._setting: object = None
        self._done: dict[str, tuple[str | None, dict[str, object], dict[str, dict[str, str]]]] = {}

    def begin(self, files: Files, config: MkDocsConfig, broken: set[str]) -> None:
        """Start a build. Pages with `broken` links are converted again, to report them again."""
        targets = [file.url for file in files if not file.src_uri.startswith("generated/")]
        setting = targets, config.markdown_extensions, repr(config.mdx_configs)
        kept = self._done if setting == self._setting else {}
        self._done = {path: done for path, done in kept.items() if path not in broken}
        self._setting = setting

    def attach(self, page: Page) -> None:
        """Make a page take over its earlier conversion, if that still holds."""
        convert = page.render

        def render(config: MkDocsConfig, files: Files) -> None:
            markdown, results, links = self._done.get(page.file.src_uri, (None, {}, {}))
            if markdown == page.markdown:
                vars(page).update(results)
                page.links_to_anchors = {files.src_uris[path]: links[path] for path in links}
            else:
                convert(config, files)
                results = {name: getattr(page, name) for name in _RESULTS}
                links = {f.src_uri: found for f, found in (page.links_to_anchors or {}).items()}
                self._done[page.file.src_uri] = page.markdown, results, links

        page.render = render  # type: ignore[method-assign]


class Templates(BytecodeCache):
    """Compiled templates, each with the checksum of its source."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code
