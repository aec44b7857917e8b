"""A web host for the built site, under a sub-path as GitHub Pages serves it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from docs.generator.sources import ROOT


class Pages(SimpleHTTPRequestHandler):
    """It sends .mjs as a download, as stock nginx does, and lets browsers keep every file."""

    def guess_type(self, path):
        return "application/octet-stream" if path.endswith(".mjs") else super().guess_type(path)

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *_):
        pass


def serve(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Pages, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def built_site(tmp_path_factory):
    assert (ROOT / "site" / "play" / "engine").is_dir(), "build the site first, with npm on PATH"
    root = tmp_path_factory.mktemp("pages")
    (root / "project").symlink_to(ROOT / "site")
    for address in serve(root):
        yield f"{address}project/"
