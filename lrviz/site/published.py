"""A lecturer's course on its way to the browser: the texts that it names, and its data as read.

The browser's Python lacks the libraries that read a table. So the export reads each one, and only
the columns and rows that are fitted are published.
"""

import pickle
from pathlib import Path

import numpy as np

from lrviz.course.folder import built_in, read_course
from lrviz.course.outline import Course
from lrviz.data.dataset import Dataset

FOLDER = Path(__file__).with_name("own_course")
TABLES = "tables.pickle"  # written by the export, into the same archive as the code that reads it


def course_files(course: Course) -> dict[str, bytes]:
    """The course's files, by their paths in the archive."""
    # The arrays are stored as lists, since the browser has another version of NumPy.
    tables = {
        name: vars(table) | {"X": table.X.tolist(), "t": table.t.tolist(), "left_out": ()}
        for name, table in course.tables.items()
    }
    files = {path.name: path.read_bytes() for path in course.texts}
    files[TABLES] = pickle.dumps(tables, protocol=4)
    return {f"lrviz/site/{FOLDER.name}/{name}": content for name, content in files.items()}


def published_course(folder: Path = FOLDER) -> Course:
    if not folder.exists():
        return built_in()
    tables = {
        name: Dataset(**table | {"X": np.array(table["X"]), "t": np.array(table["t"])})
        for name, table in pickle.loads((folder / TABLES).read_bytes()).items()
    }
    return read_course(folder, tables)
