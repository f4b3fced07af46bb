"""Real data to try: pairs of species from Fisher's irises (1936), as Plotly ships them."""

from functools import cache

from lrviz.data import inputs
from lrviz.data.dataset import Dataset

EXAMPLES = {
    "iris_separable": ("setosa", "versicolor"),
    "iris_overlapping": ("versicolor", "virginica"),
}


@cache
def example(name: str) -> Dataset:
    from plotly.data import iris

    flowers = iris().drop(columns="species_id")
    flowers = flowers[flowers["species"].isin(EXAMPLES[name])]
    return inputs.dataset(flowers.drop(columns="species"), flowers["species"])
