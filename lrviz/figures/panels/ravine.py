"""The contours as the optimiser meets them: in its own weights, with one scale on both axes."""

import contourpy
import numpy as np

from lrviz.core import Array
from lrviz.figures import marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import BEST, Context
from lrviz.figures.panel import ONE_SCALE, Panel
from lrviz.figures.panels.excess import minimum_of
from lrviz.runs.run import Run

CONTOURS = 7  # down from the one through the start, and two more beyond it
GRID = 45


def ravine(context: Context) -> Panel:
    run, say, columns = context.run, context.say, context.plane.path_weights
    scaling = run.landscape.scaling
    best = scaling.from_data(minimum_of(run))

    def path(of: Run) -> Array:
        return scaling.from_data(of.weights)[:, columns]

    # A run with other features or units descends another surface.
    surface = run.features, run.settings.standardize
    pins = [
        p for p in context.pinned_runs if (p.run.features, p.run.settings.standardize) == surface
    ]
    run_path = path(run)
    # The start alone sets the frame, which then does not tell where the steps will go.
    reach = float(np.linalg.norm(run_path[0] - best[columns])) or 1
    centre = best[columns] + 0.3 * (run_path[0] - best[columns])
    names = (context.weight_name(column) for column in columns)
    x, y = (Axis(n, c - 0.85 * reach, c + 0.85 * reach) for n, c in zip(names, centre, strict=True))
    drawn = [
        marks.areas(_contours(run, best, columns, run_path[0]), color="contour"),
        marks.dot(*best[columns], size=0.6, label=say("mark.best_fit"), **BEST),
        *(pin.trail(*path(pin.run).T) for pin in pins),
        marks.trail(run_path[:, 0], run_path[:, 1], color="run", shape="circle", size=0.12),
        marks.dot(*run_path[0], color="run", shape="ring", size=0.5, label=say("mark.start")),
    ]
    description = say("trajectory.description", start=run_path[0], end=run_path[-1])
    note = say("option.standardize.true") if run.settings.standardize else ""
    return Panel(
        "ravine", say("ravine.title"), description, x, y, drawn, [], note, layout=ONE_SCALE
    )


def _contours(run: Run, best: Array, columns: list[int], start: Array) -> list[Array]:
    """The contours of a slice through the minimum, on a grid that is finest near it."""
    problem = run.landscape.working
    offsets = 2.5 * (np.linalg.norm(start - best[columns]) or 1) * np.linspace(-1, 1, GRID) ** 3
    xs, ys = (best[column] + offsets for column in columns)

    def heights(places: Array) -> Array:
        W = np.tile(best, (len(places), 1))
        W[:, columns] = places
        return problem.objective(W)

    z = heights(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)).reshape(GRID, GRID)
    lowest, at_start = heights(np.array([best[columns], start]))
    generator = contourpy.contour_generator(xs, ys, z, fill_type="OuterOffset")
    levels = lowest + (at_start - lowest) * (np.arange(1, CONTOURS + 3) / CONTOURS) ** 2
    return [np.asarray(o) for level in levels for o in generator.filled(lowest - 1, level)[0]]
