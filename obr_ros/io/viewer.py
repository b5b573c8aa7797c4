"""Shows pictures in a browser on this machine. That needs no GUI library, and works through ssh -L."""

import os
import secrets
import threading
import webbrowser
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from obr_ros.core.types import Image
from obr_ros.io.picture import to_jpeg

PAGE = b"""<!doctype html><title>obr</title><body style="margin:0;background:#111">
<img src="stream" alt="The monitor has stopped." style="display:block;width:100vw;height:100vh;object-fit:contain">"""


class Viewer:
    def __init__(self) -> None:
        self._image: Image | None = None
        self._fresh = threading.Condition()
        viewer, secret = self, f"/{secrets.token_urlsafe(12)}/"  # other users of the machine must not see the face

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                with suppress(ConnectionError):
                    if self.path == secret:
                        self._begin("text/html")
                        self.wfile.write(PAGE)
                    elif self.path == f"{secret}stream":
                        self._begin("multipart/x-mixed-replace; boundary=frame")
                        while jpeg := viewer._next_jpeg():
                            head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                            self.wfile.write(head.encode() + jpeg + b"\r\n")
                    else:
                        self.send_error(HTTPStatus.NOT_FOUND)

            def log_message(self, *_: Any) -> None:
                pass

            def _begin(self, content_type: str) -> None:
                self.send_response(HTTPStatus.OK)
                self.send_header("Content-Type", content_type)
                self.send_header("Cache-Control", "no-store")
                self.end_headers()

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{server.server_port}{secret}"
        threading.Thread(target=server.serve_forever, daemon=True).start()

    def opened(self) -> "Viewer":
        print(f"Open {self.url} in a browser to watch.", flush=True)
        if os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:  # or a text browser would take the terminal
            threading.Thread(target=webbrowser.open, args=(self.url,), daemon=True).start()
        return self

    def show(self, image: Image) -> None:
        with self._fresh:
            self._image = image
            self._fresh.notify_all()

    def _next_jpeg(self) -> bytes:
        """A slow browser misses pictures, and never lags."""
        with self._fresh:
            self._fresh.wait()
            image = self._image
        return b"" if image is None else to_jpeg(image)
