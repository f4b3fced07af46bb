"""The contours as the optimiser meets them: in its own weights, with one scale on both axes."""

import contourpy
import numpy as np

from lrviz.core import Array
from lrviz.figures import marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import BEST, Context
from lrviz.figures.panel import Panel
from lrviz.figures.panels.excess import minimum_of
from lrviz.runs.run import Run

CONTOURS = 7  # down from the one through the start, and two more beyond it
GRID = 45


def ravine(context: Context) -> Panel:
    run, say, two = context.run, context.say, context.plane.path_weights
    scaling = run.landscape.scaling
    best = scaling.from_data(minimum_of(run))

    def path(of: Run) -> Array:
        return scaling.from_data(of.weights)[:, two]

    # A run with other features or units descends another surface.
    surface = run.features, run.settings.standardize
    pins = [
        p for p in context.pinned_runs if (p.run.features, p.run.settings.standardize) == surface
    ]
    own = path(run)
    # The start alone sets the frame, which then does not tell where the steps will go.
    reach = float(np.linalg.norm(own[0] - best[two])) or 1
    centre = best[two] + 0.3 * (own[0] - best[two])
    names = (context.weight_name(column) for column in two)
    x, y = (Axis(n, c - 0.85 * reach, c + 0.85 * reach) for n, c in zip(names, centre, strict=True))
    drawn = [
        marks.areas(_contours(run, best, two, own[0]), color="contour"),
        marks.dot(*best[two], size=0.6, label=say("mark.best_fit"), **BEST),
        *(pin.trail(*path(pin.run).T) for pin in pins),
        marks.trail(own[:, 0], own[:, 1], color="run", shape="circle", size=0.12),
        marks.dot(*own[0], color="run", shape="ring", size=0.5, label=say("mark.start")),
    ]
    description = say("trajectory.description", start=own[0], end=own[-1])
    note = say("option.standardize.true") if run.settings.standardize else ""
    layout = {"yaxis": {"scaleanchor": "x"}}
    return Panel("ravine", say("ravine.title"), description, x, y, drawn, [], note, layout=layout)


def _contours(run: Run, best: Array, two: list[int], start: Array) -> list[Array]:
    """Of a slice through the minimum. The grid is finest there, and reaches past the frame."""
    problem = run.landscape.working
    offsets = 2.5 * (np.linalg.norm(start - best[two]) or 1) * np.linspace(-1, 1, GRID) ** 3
    across, up = (best[column] + offsets for column in two)

    def heights(places: Array) -> Array:
        W = np.tile(best, (len(places), 1))
        W[:, two] = places
        return problem.objective(W)

    z = heights(np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)).reshape(GRID, GRID)
    lowest, at_start = heights(np.array([best[two], start]))
    generator = contourpy.contour_generator(across, up, z, fill_type="OuterOffset")
    levels = lowest + (at_start - lowest) * (np.arange(1, CONTOURS + 3) / CONTOURS) ** 2
    return [np.asarray(o) for level in levels for o in generator.filled(lowest - 1, level)[0]]
