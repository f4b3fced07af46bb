"""Writing files whole or not at all."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from lrviz.errors import InputError


def write_whole(files: Mapping[Path, bytes], *, make_folders: bool = False) -> None:
    """Every file is written beside its place first, and moved there only when all are complete."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            if make_folders:
                path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = path.parent / f".{path.name}.{os.getpid()}.part"
            drafts[path].write_bytes(content)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError("unwritable", path=str(path), reason=error.strerror) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
