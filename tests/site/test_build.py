import gzip
import re

import pytest

from lrviz.site import pins
from lrviz.site.downloads import unzipped

pytestmark = pytest.mark.slow


def test_every_package_that_is_shipped_has_its_licence(site_folder):
    _, *parts = re.split(
        r"(?m)^={80}\n(?=\S.*\n={80}$)", (site_folder / "LICENCES.txt").read_text("utf-8")
    )
    shipped = [pins.PYODIDE, pins.GIF_ENCODER, pins.FONT, *pins.WHEELS]
    for title in ["Python,", "plotly.js,", *(f"{each.name} {each.version}" for each in shipped)]:
        (text,) = [part for part in parts if part.startswith(title)]
        assert "warrant" in text.lower(), title


def test_the_archives_name_no_folder_of_the_exporting_machine(site_folder, pytestconfig):
    for name in ("lrviz.bin", "libraries.bin", "stdlib.bin"):
        files = unzipped(gzip.decompress((site_folder / name).read_bytes()))
        assert len(files) > 50
        assert str(pytestconfig.rootpath / "lrviz").encode() not in b"".join(files.values())


def test_the_archive_has_the_checker(site_folder, pytestconfig):
    files = unzipped(gzip.decompress((site_folder / "lrviz.bin").read_bytes()))
    modules = {name.rpartition(".")[0] for name in files}
    checker = (pytestconfig.rootpath / "lrviz/checker").glob("*.py")
    assert {"lrviz/site/exercise_host", *(f"lrviz/checker/{p.stem}" for p in checker)} <= modules
