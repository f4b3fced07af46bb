"""The downloads, with stand-ins for npm and pip that never reach a network."""

import base64
import hashlib
import io
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest

from lrviz.cli import main
from lrviz.errors import InputError
from lrviz.site import downloads, runtime
from lrviz.site.downloads import Package


class Tools:
    def __init__(self):
        self.commands, self.content = [], None

    def run(self, command, **_):
        self.commands.append(command)
        if self.content is None:
            return subprocess.CompletedProcess(command, 1, "", "error\nENOTFOUND")
        folder = command[command.index("--dest" if "pip" in command else "--pack-destination") + 1]
        Path(folder, "archive").write_bytes(self.content)
        return subprocess.CompletedProcess(command, 0, "", "")


@pytest.fixture
def tools(monkeypatch, tmp_path):
    monkeypatch.setattr(downloads.subprocess, "run", (stand_in := Tools()).run)
    monkeypatch.setattr(downloads.shutil, "which", lambda name: name)
    for module in (downloads, runtime):
        monkeypatch.setattr(module, "cache_folder", lambda: tmp_path / "cache")
    return stand_in


def archive_and_digest(tool):
    made = io.BytesIO()
    if tool == "pip":
        with zipfile.ZipFile(made, "w") as wheel:
            wheel.writestr("empty", b"")
        return made.getvalue(), hashlib.sha256(made.getvalue()).hexdigest()
    with tarfile.open(fileobj=made, mode="w:gz") as tarball:
        tarball.addfile(tarfile.TarInfo("package/empty"))
    return made.getvalue(), base64.b64encode(hashlib.sha512(made.getvalue()).digest()).decode()


@pytest.mark.parametrize(("tool", "pinned"), [("npm", "example@1.2"), ("pip", "example==1.2")])
def test_a_package_is_downloaded_once_and_again_if_its_copy_is_damaged(
    tools, tmp_path, tool, pinned
):
    tools.content, digest = archive_and_digest(tool)
    package = Package(tool, "example", "1.2", "MIT", digest)
    assert package.files() == package.files() == {"empty": b""}
    (command,) = tools.commands
    assert pinned in command
    (cached,) = (tmp_path / "cache").iterdir()
    cached.write_bytes(b"damaged")
    assert package.files() == {"empty": b""}
    tools.content += b"tampered"
    cached.unlink()
    with pytest.raises(InputError, match="not the expected one"):
        package.files()
    assert not cached.exists()


@pytest.mark.parametrize(
    ("trouble", "said"),
    [
        ("no npm", "Install Node.js, or use --lessons"),
        ("no network", "npm said: error ENOTFOUND"),
        ("wrong hash", "is not the expected one"),
    ],
)
def test_a_failed_export_says_what_is_needed_and_writes_nothing(
    tools, monkeypatch, tmp_path, capsys, trouble, said
):
    if trouble == "no npm":
        monkeypatch.setattr(downloads.shutil, "which", lambda _: None)
    if trouble == "wrong hash":
        tools.content = archive_and_digest("npm")[0]
    with pytest.raises(SystemExit) as stopped:
        raise SystemExit(main(["export", "--site", str(tmp_path / "site")]))
    assert stopped.value.code == 2
    assert said in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_the_lessons_alone_download_nothing(tools, tmp_path):
    main(["export", "--lessons", str(folder := tmp_path / "site")])
    assert tools.commands == []
    pages = {f"{code}/{number}.html" for code in ("en", "ru") for number in range(1, 9)}
    assert pages | {"index.html"} <= {p.relative_to(folder).as_posix() for p in folder.rglob("*")}
    assert not (folder / "worker.js").exists()
