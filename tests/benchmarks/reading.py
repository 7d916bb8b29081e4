"""Bytes and time until a page's maths can be read, beside stock Material with a local MathJax.

Usage: python -m tests.benchmarks.reading, after `make build`. Needs Chromium and npm.
"""

import functools
import gzip
import json
import mimetypes
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks import sites
from tests.benchmarks.timing import duration, table

MATHJAX = "mathjax@3.2.2"
PAGES = (sites.PAGE, "exercises/neural-networks/backpropagation")
SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 9e4}
# Readable: the first formula has been typeset and laid out, and its fonts have arrived.
WATCH = """
window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach((e) => (shift += e.value)))
  .observe({ type: "layout-shift", buffered: true });
window.readable = new Promise((resolve) => {
  const look = () => {
    const formula = document.querySelector("article mjx-container, article p > math");
    const fonts = [...document.fonts].map((font) => font.status);
    if (formula?.getBoundingClientRect().width && fonts.includes("loaded")
        && !fonts.includes("loading")) requestAnimationFrame(() => resolve(performance.now()));
    else requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
});
"""
BYTES = """(until) => performance.getEntries()
  .filter((entry) => entry.encodedBodySize && entry.startTime <= until)
  .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""


def stock_site(folder, python):
    """The same pages from their solution notebooks, without outputs, on stock Material."""
    (folder / "docs").mkdir(parents=True)
    for page in PAGES:
        file = sites.PROJECT / f"site/downloads/{Path(page).name}-solution.ipynb"
        cells = json.loads(file.read_text(encoding="utf-8"))["cells"]
        forms = {"markdown": "{}\n\n", "code": "```python\n{}\n```\n\n"}
        text = "".join(forms[c["cell_type"]].format("".join(c["source"])) for c in cells)
        (folder / f"docs/{page}.md").parent.mkdir(parents=True, exist_ok=True)
        sites.append(folder / f"docs/{page}.md", text)
    subprocess.run(["npm", "install", "--silent", "--prefix", folder, MATHJAX], check=True)
    shutil.copytree(folder / "node_modules/mathjax/es5", folder / "docs/mathjax")
    config = {
        "site_name": "Peer",
        "theme": {"name": "material", "font": False},
        "markdown_extensions": ["pymdownx.superfences", {"pymdownx.arithmatex": {"generic": True}}],
        "extra_javascript": ["mathjax/tex-mml-chtml.js"],
    }
    sites.append(folder / "mkdocs.yml", json.dumps(config))
    sites.measure(folder, python, "-m", "mkdocs", "build")
    return folder / "site"


@functools.cache
def zipped(file):
    return gzip.compress(file.read_bytes())


def serve(folder):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            file = folder / self.path.lstrip("/").partition("?")[0]
            file = file / "index.html" if file.is_dir() else file
            if not file.is_file():
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "text/plain")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(zipped(file))))
            self.end_headers()
            return self.wfile.write(zipped(file))

        def log_message(self, *args):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


def load(browser, address):
    """Seconds until readable, the whole size of all that was requested by then, layout shift."""
    with browser.new_context(viewport={"width": 360, "height": 740}, is_mobile=True) as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", SLOW_4G)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(address, wait_until="networkidle", timeout=120_000)
        readable = page.evaluate("readable")
        return readable / 1000, page.evaluate(BYTES, readable), page.evaluate("shift")


def main(scratch):
    roots = [serve(sites.PROJECT / "site"), serve(stock_site(scratch, sites.install_peers()))]
    rows = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for page in PAGES:
            for name, root in zip(("Worked ML", "Material with MathJax"), roots, strict=True):
                runs = [load(browser, f"{root}{page}/") for _ in range(3)]
                seconds, size, shift = map(statistics.median, zip(*runs, strict=True))
                row = [f"{size / 1000:.0f} kB", duration(seconds), f"{shift:.3f}"]
                rows.append([Path(page).name, name, *row])
    print(table(["Page", "Site", "Bytes", "Time", "Layout shift"], rows))


if __name__ == "__main__":
    if not (sites.PROJECT / "site/downloads").is_dir():
        sys.exit("Run `make build` first.")
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
