"""Checking a file in a process of its own, which may print, hang or crash without harm.

It is no sandbox: the file runs with the user's rights.
"""

import faulthandler
import multiprocessing
import os
import pickle
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from lrviz.checker import Finding, Report, calling, check_source
from lrviz.checker.findings import source_line, text
from lrviz.checker.ways import FUNCTIONS
from lrviz.errors import InputError

GRACE_SECONDS = 1.0  # the checker's own limit comes first, because the check can then go on
TOTAL_SECONDS = 60.0


def check_in_process(source: str, name: str, *, with_path: bool) -> Report:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        result, stack = Path(folder, "result"), Path(folder, "stack")
        child = multiprocessing.Process(target=_work, args=(source, name, with_path, result, stack))
        child.start()
        try:
            child.join(TOTAL_SECONDS)
            too_long = child.is_alive()
        finally:
            child.kill()
            child.join()
        if not result.exists():
            return Report([_stopped(source, name, stack.read_text("ascii", "replace"), too_long)])
        answer: Report | InputError = pickle.loads(result.read_bytes())
    if isinstance(answer, InputError):
        raise answer
    return answer


def _work(source: str, name: str, with_path: bool, result: Path, stack: Path) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    os.environ["MPLBACKEND"] = "Agg"  # so that plt.show() opens no window and returns
    sys.argv = [name]
    sys.path.insert(0, str(Path(name).resolve().parent))
    sys.dont_write_bytecode = True
    answer: Report | InputError
    with stack.open("w") as log:
        faulthandler.enable(log)
        calling.watchdogs.append(
            lambda limit: faulthandler.dump_traceback_later(
                limit + GRACE_SECONDS, file=log, exit=True
            )
        )
        try:
            answer = check_source(source, name, with_path=with_path)
        except InputError as error:
            answer = error
        result.write_bytes(pickle.dumps(answer))
        os._exit(0)  # without waiting for any thread that the file has started


def _stopped(source: str, name: str, stack: str, too_long: bool) -> Finding:
    """From the stack that faulthandler wrote as the process ended, innermost call first."""
    file = re.escape(name.encode("ascii", "backslashreplace").decode())
    frames = re.findall(rf'File "{file}", line (\d+) in (\S+)', stack)
    line = int(frames[0][0]) if frames else None
    code = "".join(source.split("\n")[line - 1 : line]) if line else None
    function = next((f for _, f in reversed(frames) if f in FUNCTIONS), None)
    key = "hangs" if too_long or stack.startswith("Timeout") else "exits"
    texts = text(f"{key}.what"), *source_line(line, code), text(f"{key}.hint")
    return Finding(function, "error", texts, line)
