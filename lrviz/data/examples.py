"""Real data to try: pairs of species from Fisher's irises (1936), as Plotly ships them."""

import csv
import gzip
from functools import cache
from importlib.resources import files

import numpy as np

from lrviz.data.dataset import Choices, Dataset

IRIS = "package_data/datasets/iris.csv.gz"
EXAMPLES = {
    "iris_separable": ("setosa", "versicolor"),
    "iris_overlapping": ("versicolor", "virginica"),
}


@cache
def example(name: str) -> Dataset:
    text = gzip.decompress((files("plotly") / IRIS).read_bytes()).decode()
    negative, positive = EXAMPLES[name]
    rows = [row for row in csv.DictReader(text.splitlines()) if row["species"] in EXAMPLES[name]]
    names = tuple(rows[0])[:4]
    X = np.array([[float(row[column]) for column in names] for row in rows])
    t = np.array([float(row["species"] == positive) for row in rows])
    choices = Choices("species", names, positive, negative)
    return Dataset(X, t, names, choices, positive=positive, negative=negative)
