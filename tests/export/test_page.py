from dataclasses import replace

import numpy as np
import pytest

import lrviz
from lrviz.content import language
from lrviz.export.page import run_page
from lrviz.figures.context import Context
from lrviz.figures.views import views_for
from lrviz.runs.settings import LECTURE

LIMIT = 2_200_000
CROWDED = replace(LECTURE, points=5000, separation=0.5, holdout=0.3, iterations=300)


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [CROWDED, replace(CROWDED, degree=6), replace(LECTURE, iterations=1_000_000)],
    ids=["many points", "many weights", "many steps"],
)
def test_every_view_fits_with_three_pinned_runs(settings):
    pins = [replace(settings, learning_rate=rate, iterations=300) for rate in (0.05, 0.02, 0.01)]
    context = Context(settings, language("ru"), tuple(pins))
    for view in views_for(settings):
        assert len(run_page(context, view).encode()) <= LIMIT, view


@pytest.mark.parametrize(("rows", "features"), [(100_000, 2), (1500, 200)])
def test_a_notebook_cell_fits_with_a_large_table(rows, features):
    random = np.random.RandomState(0)
    run = lrviz.fit(random.randn(rows, features), random.rand(rows) > 0.5, None, 200)
    assert len(run._repr_html_().encode()) <= LIMIT


def test_a_name_stays_text_in_a_cell_s_summary():
    cell = lrviz.fit([1, 2, 3, 4], ["<b>no", "<b>yes", "<b>no", "<b>yes"])._repr_html_()
    assert "<b>" not in cell and "&lt;b&gt;yes" in cell.partition("</iframe>")[2]
