"""What the site needs from npm and PyPI, fetched by the user's own `npm` and `pip`."""

import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
import zipfile
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from lrviz.errors import InputError
from lrviz.export.files import write_whole

Files = dict[str, bytes]  # each one's path and content
WHEELS_FOR = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")


@dataclass(frozen=True)
class Package:
    tool: str  # "npm" or "pip"
    name: str
    version: str
    licence: str  # its SPDX identifier
    digest: str  # as its registry lists it: SHA-512 in base64 on npm, SHA-256 in hex on PyPI

    def files(self) -> Files:
        cached = cache_folder() / f"{self.name.rpartition('/')[2]}-{self.version}"
        if not (cached.is_file() and self._is_genuine(content := cached.read_bytes())):
            if not self._is_genuine(content := self._download()):
                raise InputError("wrong_hash", package=self.name, tool=self.tool)
            write_whole({cached: content}, make_folders=True)
        return unzipped(content) if self.tool == "pip" else _untarred(content)

    def _is_genuine(self, content: bytes) -> bool:
        if self.tool == "pip":
            return hashlib.sha256(content).hexdigest() == self.digest
        return base64.b64encode(hashlib.sha512(content).digest()).decode() == self.digest

    def _download(self) -> bytes:
        with TemporaryDirectory() as folder:
            if self.tool == "pip":
                command = [sys.executable, "-m", "pip", "download", f"{self.name}=={self.version}"]
                command += ["--no-deps", "--only-binary=:all:", *WHEELS_FOR, "--dest", folder]
                command += ["--retries=1", "--disable-pip-version-check"]
            else:
                command = [program("npm"), "pack", f"{self.name}@{self.version}"]
                command += ["--ignore-scripts", "--fetch-retries=0", "--pack-destination", folder]
            done = subprocess.run(command, capture_output=True, text=True, errors="replace")
            if done.returncode:
                reason = " ".join(done.stderr.split())
                raise InputError("no_download", package=self.name, tool=self.tool, reason=reason)
            (downloaded,) = Path(folder).iterdir()
            return downloaded.read_bytes()


def cache_folder() -> Path:
    return user_cache_path("lrviz", appauthor=False)


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise InputError("needs_node", name=name)


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _untarred(content: bytes) -> Files:
    with tarfile.open(fileobj=BytesIO(content)) as archive:
        return {
            member.name.removeprefix("package/"): file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }
