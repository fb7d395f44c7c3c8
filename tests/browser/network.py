"""The line between a phone and the site. It can be slow, or dead while the phone thinks it is not.

`LATENCY=6 pytest tests/browser -m network` runs every test that uses it with answers 6 s late.
"""

import http.client
import os
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

LATENCY = float(os.environ.get("LATENCY", 0))
PATIENCE = 15 + 6 * LATENCY  # seconds, for anything to show


class Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        network = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if network.is_down:
            return
        with closing(http.client.HTTPConnection(network.site)) as site, suppress(OSError):
            site.request(self.command, self.path, body, dict(self.headers))
            answer = site.getresponse()
            content = answer.read()
            # A real site's files are cached for good, but the test server's are asked for again.
            time.sleep(0 if self.path.startswith("/static/") else network.latency)
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *message):
        pass


class Network(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), Relay)
        self.site, self.url = urlsplit(site).netloc, f"http://127.0.0.1:{self.server_port}"
        self.latency, self.is_down = LATENCY, False
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
