"""Python for the browser: Pyodide, NumPy and lrviz, trimmed and compiled so as to start quickly."""

import gzip
import json
import re
import subprocess
import zipfile
from collections.abc import Callable
from hashlib import sha256
from importlib.resources import files as package_files
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from lrviz.data.examples import IRIS
from lrviz.errors import InputError
from lrviz.export.files import write_whole
from lrviz.site.downloads import Files, cache_folder, program, unzipped
from lrviz.site.pins import FONT, GIF_ENCODER, LICENCE_TEXTS, PYODIDE, WHEELS

HERE = Path(__file__).parent
PYTHON_FOLDER = f"pyodide-{PYODIDE.version}"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
# What neither lrviz nor an exercise needs, and so no visitor has to download.
UNUSED_IN_PYTHON = re.compile(
    r"^(_pydatetime|_pyio|_pyrepl|dbm|doctest|ftplib|imaplib|mailbox|multiprocessing|optparse"
    r"|pdb|pickletools|poplib|pydoc|smtplib|sqlite3|unittest|wsgiref|xml/dom|xmlrpc)\b"
    r"|^encodings/(?!_|aliases|ascii|cp437|latin_1|unicode|utf)"
)
UNUSED_IN_WHEELS = re.compile(
    r"/(tests|testing|f2py|fft|include|util|_examples|_pyinstaller)/|_tests\."
    r"|lapack_lite|\.(pyi|pxd|a)$|\.dist-info/(?!METADATA)"
)
UNUSED_IN_LRVIZ = re.compile(
    r"^lrviz/(app|cli|dashboard|data/tables|player/font)/|^lrviz/site/(?!\w*host|published|_)"
)


def runtime_files(course: Files) -> Files:
    """All that a live site has beyond its pages and prepared cases."""
    pyodide = PYODIDE.files()

    def standard_library() -> Files:
        return _compiled(
            _without(UNUSED_IN_PYTHON, unzipped(pyodide["python_stdlib.zip"])), pyodide
        )

    def libraries() -> Files:
        unpacked = {name: content for wheel in WHEELS for name, content in wheel.files().items()}
        return _compiled(_without(UNUSED_IN_WHEELS, unpacked), pyodide)

    own = _without(UNUSED_IN_LRVIZ, _own_files())
    # A lesson shows the core's source, so that stays as it is.
    core = {name: own.pop(name) for name in list(own) if name.startswith("lrviz/core/")}
    return {
        **{f"{PYTHON_FOLDER}/{name}": pyodide[name] for name in PYODIDE_FILES},
        "stdlib.bin": _cached(standard_library),
        "libraries.bin": _cached(libraries),
        "lrviz.bin": _archive(_compiled(own, pyodide) | core | course),
        "gifenc.js": GIF_ENCODER.files()["dist/gifenc.esm.js"],
        **{n: c for n, c in FONT.files().items() if n.endswith("-wght-normal.woff2")},
        "LICENCES.txt": _licences().encode(),
    }


def font_styles() -> str:
    return FONT.files()["wght.css"].decode()


def _own_files() -> Files:
    root = HERE.parents[1]
    paths = (p for p in sorted(HERE.parent.rglob("*")) if p.is_file() and p.suffix != ".pyc")
    own = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    return own | {f"plotly/{IRIS}": (package_files("plotly") / IRIS).read_bytes()}


def _without(unused: re.Pattern[str], files: Files) -> Files:
    return {name: content for name, content in files.items() if not unused.search(name)}


def _compiled(sources: Files, pyodide: Files) -> Files:
    """Only the same version of Python can compile for the browser's, so Node.js runs that."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_whole({folder / path: content for path, content in pyodide.items()})
        (folder / "files.zip").write_bytes(_zipped(sources))
        command = [program("node"), str(HERE / "compile.mjs"), name]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise InputError("no_compile", reason=done.stderr.strip()[-200:])
        return unzipped((folder / "files.zip").read_bytes())


def _cached(make: Callable[[], Files]) -> bytes:
    recipe = b"".join((HERE / n).read_bytes() for n in ("pins.py", "runtime.py", "compile.mjs"))
    path = cache_folder() / f"{make.__name__}-{sha256(recipe).hexdigest()[:16]}"
    if not path.exists():
        write_whole({path: _archive(make())}, make_folders=True)
    return path.read_bytes()


def _archive(files: Files) -> bytes:
    """One gzip around a plain zip is smaller, and the browser unpacks it faster than Python."""
    return gzip.compress(_zipped(files), mtime=0)


def _zipped(files: Files) -> bytes:
    made = BytesIO()
    with zipfile.ZipFile(made, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return made.getvalue()


def _licences() -> str:
    standard = LICENCE_TEXTS.files()

    def text_of(licence: str) -> str:
        return str(json.loads(standard[f"licenses/{licence}.json"])["licenseText"])

    parts = {"Python, which Pyodide includes": text_of("Python-2.0.1")}
    for package in (PYODIDE, *WHEELS, GIF_ENCODER, FONT):
        own = [c.decode() for n, c in package.files().items() if re.search("LICEN[SC]E|COPYING", n)]
        where = "npm" if package.tool == "npm" else "PyPI"
        title = f"{package.name} {package.version} ({package.licence}); its page on {where}"
        parts[f"{title} leads to its source"] = "\n\n".join(own) or text_of(package.licence)
    parts["plotly.js, whose copyright notice is at the top of that file"] = text_of("MIT")
    return "".join(
        f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text}\n\n" for title, text in parts.items()
    )
