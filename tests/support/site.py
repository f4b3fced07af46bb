"""A plain file server, as any static host would be for an exported site."""

from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

SUB_PATH = "/course/lab/"
# An answer to type into the exercise page.
RIGHT_CODE = """import numpy as np

def sigmoid(a):
    return np.exp(-np.logaddexp(0, -a))

def cross_entropy(X, t, w):
    return np.sum(np.logaddexp(0, X @ w) - t * (X @ w))

def gradient(X, t, w):
    return X.T @ (sigmoid(X @ w) - t)

def descend(X, t, w, learning_rate, iterations):
    path = [w]
    for _ in range(iterations):
        w = w - learning_rate * gradient(X, t, w)
        path.append(w)
    return np.array(path)
"""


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
