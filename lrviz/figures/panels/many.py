"""Where many runs end. A click on one opens it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lrviz.core import Array
from lrviz.engine.methods import PLAIN
from lrviz.figures import axes, marks
from lrviz.figures.axes import Axis
from lrviz.figures.context import BAYES, BEST, Context, floored
from lrviz.figures.marks import Mark
from lrviz.figures.panel import Panel, hover
from lrviz.runs.landscapes import rounded_down
from lrviz.runs.outcome import Outcome
from lrviz.runs.run import Run
from lrviz.runs.sweeps import STARTS, Sweep, parting_point

LECTURE_WEIGHT = 14  # where the lecture says that its run ends
BINS = 24
DOTS_PER_ROW = 3  # dots side by side in a bin


def mean_weight(W: Array) -> Array:
    """One number for where a run ends: the mean of w₁ and w₂."""
    return np.asarray(W[..., 1:3].mean(axis=-1))


def _ending(run: Run) -> float:
    return float(mean_weight(run.weights[-1]))


def _stopped(context: Context, run: Run, sweep: Sweep) -> Run:
    """A long run is compared with the many at the step where they stop."""
    steps = min(run.settings.iterations, sweep.iterations)
    return context.jobs.run(replace(run.settings, iterations=steps))


def _framed(context: Context, sweep: Sweep) -> list[Run]:
    """The runs that the axes make room for, as in `Context.framed`."""
    pinned = (_stopped(context, pin.run, sweep) for pin in context.pinned_runs)
    kept = (run for run in pinned if run.outcome is not Outcome.DIVERGED)
    return [_stopped(context, context.run, sweep), *kept]


def _highlighted_runs(
    context: Context, sweep: Sweep, place: Callable[[Run], tuple[float, float]]
) -> list[Mark]:
    """This run and the pinned ones, among the many."""
    found = []
    for pin in context.pinned_runs:
        style = pin.style(named=pin.run.settings.iterations <= sweep.iterations)
        found.append(marks.dot(*place(_stopped(context, pin.run, sweep)), **style | {"size": 0.4}))
    own, label = place(_stopped(context, context.run, sweep)), context.say("mark.this_run")
    return [
        *found,
        marks.dot(*own, color="run", shape="ring", size=0.55, label=label, role="result"),
    ]


def _panel(
    context: Context,
    name: str,
    sweep: Sweep,
    x: Axis,
    y: Axis,
    drawn: list[Mark],
    places: tuple[Array, Array],
    **facts: object,
) -> Panel:
    say, values = context.say, sweep.survivors()[0]
    columns = values.reshape(len(values), -1).T if len(values) else values.reshape(1, 0)
    # A start has two decimals, which survive single precision.
    columns = marks.to_float32(columns) if name == "start" else columns
    trace = hover(
        *map(marks.to_float32, places),
        say(f"many.{name}.hover"),
        *columns,
        opens=name,
        invitation=say("many.invitation"),
        iterations=sweep.iterations,
    )
    note = say("many.note", steps=sweep.step)
    if lost := len(sweep.values) - len(values):
        note += say("many.lost", count=lost)
    title = say(f"many.{name}.title", count=STARTS)
    description = say(f"many.{name}.description", **facts)
    layout = {"hoverdistance": -1}
    return Panel(f"by_{name}", title, description, x, y, drawn, [trace], note, layout=layout)


def by_start(context: Context) -> Panel:
    """A histogram made of the runs themselves, so that each can be clicked."""
    say, sweep = context.say, context.jobs.sweep("start", context.settings)
    sizes, true_weights = mean_weight(sweep.survivors()[1]), context.run.bayes
    bayes = [] if true_weights is None else [true_weights[1]]
    own = [_ending(run) for run in _framed(context, sweep)]
    x = axes.linear(say("axis.size"), sizes, own, [0, *bayes, LECTURE_WEIGHT], pad=0.03)
    width = (x.high - x.low) / BINS
    bins = ((sizes - x.low) // width).astype(int)
    order = np.argsort(sizes)
    # A dot's rank within its bin decides its place: they fill the bin row by row.
    rank = np.empty(len(sizes), dtype=int)
    rank[order] = np.arange(len(sizes)) - np.searchsorted(bins[order], bins[order])
    row, column = np.divmod(rank, DOTS_PER_ROW)
    within_bin = (column + 0.8) / (DOTS_PER_ROW + 0.6)
    places = x.low + width * (bins + within_bin), (row + 0.5) * DOTS_PER_ROW
    y = Axis(say("axis.runs"), 0, axes.linear("", 0, 1.15 * rank.max(initial=1), min_span=20).high)

    above = int((sizes > LECTURE_WEIGHT).sum())
    lecture = say("mark.lecture", weight=LECTURE_WEIGHT, above=above)
    drawn = [
        marks.points(*places, color="contour", shape="circle", size=0.15),
        marks.rule("x", LECTURE_WEIGHT, color="text", label=lecture),
        *(marks.rule("x", w, label=say("mark.bayes"), **BAYES) for w in bayes),
        *_highlighted_runs(context, sweep, lambda run: (_ending(run), 0.78 * y.high)),
    ]
    facts = {"count": STARTS, "above": above, "weight": LECTURE_WEIGHT}
    panel = _panel(context, "start", sweep, x, y, drawn, places, **facts)
    panel.traces[0]["text"] = marks.to_float32(sizes)
    return panel


def by_separation(context: Context) -> Panel:
    say, sweep = context.say, context.jobs.sweep("separation", context.settings)
    separations, W = sweep.survivors()
    ends = sweep.values[[0, -1]]
    places = separations, mean_weight(W)
    drawn = [
        marks.points(*places, color="contour", shape="circle", size=0.22),
        *_highlighted_runs(context, sweep, lambda run: (run.settings.separation, _ending(run))),
    ]
    if context.run.bayes is not None:
        drawn.append(
            marks.line(ends, 2 * ends, color="bayes", dash="dash", label=say("mark.bayes"))
        )
    # Finding this takes as long as the rest of the picture, so it waits for the finished runs.
    if context.jobs.progress is None and (parting := parting_point(context.settings)) is not None:
        drawn.append(marks.rule("x", parting, label=say("mark.parting", at=parting), **BEST))
    own = [_ending(run) for run in _framed(context, sweep)]
    x = Axis(say("setting.separation"), ends[0] - 0.15, ends[1] + 0.15)
    y = axes.linear(say("axis.size"), places[1], own, 2 * ends)
    return _panel(context, "separation", sweep, x, y, drawn, places)


def by_rate(context: Context) -> Panel:
    say, sweep = context.say, context.jobs.sweep("learning_rate", context.settings)
    landscape = context.run.landscape
    rates, W = sweep.survivors()
    places = rates, floored(landscape.problem.objective(W))

    def end(of: Run) -> tuple[float, float]:
        return of.rate, float(floored(of.problem.objective(of.weights[-1:]))[0])

    safe = say("mark.safe_rate", rate=rounded_down(landscape.safe_rate))
    drawn = [
        marks.points(*places, color="contour", shape="circle", size=0.22, role="result"),
        *_highlighted_runs(context, sweep, end),
    ]
    if context.settings.optimizer == PLAIN:
        drawn.append(marks.rule("x", landscape.safe_rate, color="text", label=safe))
    if np.isfinite(limit := context.run.stable_rate):
        drawn.append(marks.rule("x", limit, label=say("mark.stable_rate", rate=limit), **BEST))
    x = axes.logarithmic(say("setting.learning_rate"), say, sweep.values)
    # Runs that blew up would flatten all the others, so they are left above the frame.
    ordinary = places[1][places[1] < 1e6 * places[1][0]]
    title = say("loss.with_penalty") if landscape.problem.penalty else "J"
    y = axes.logarithmic(title, say, ordinary, [end(run)[1] for run in _framed(context, sweep)])
    return _panel(context, "learning_rate", sweep, x, y, drawn, places)
