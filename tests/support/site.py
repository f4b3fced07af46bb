"""A plain file server, as any static host would be for an exported site."""

from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

SUB_PATH = "/course/lab/"


@contextmanager
def serving(folder, sub_path=SUB_PATH):
    """Serves the folder on loopback until the block ends. Yields its URL, which ends in a slash."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=folder)

        def send_head(self):
            if not self.path.startswith(sub_path):
                return self.send_error(404)
            self.path = self.path.removeprefix(sub_path[:-1])
            return super().send_head()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{sub_path}"
        finally:
            server.shutdown()
