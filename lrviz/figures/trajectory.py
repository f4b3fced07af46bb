"""The path of (w₁, w₂) on the contours of the loss."""

import contourpy
import numpy as np

from lrviz.core import Array
from lrviz.core.optimizers import gradient_descent
from lrviz.figures import marks, slice
from lrviz.figures.axes import Axis
from lrviz.figures.marks import Mark
from lrviz.figures.panel import Panel, hover
from lrviz.figures.subject import BAYES, BEST, Subject
from lrviz.verdict import rounded_down

# Each contour encloses this share of the panel, which spaces them well at any scale of J.
SHARES = (0.006, 0.025, 0.06, 0.12, 0.2, 0.31, 0.45, 0.6, 0.76, 0.9)


def trajectory(subject: Subject) -> Panel:
    trial, say = subject.trial, subject.say
    W = trial.run.weights
    x, y = slice.weight_axes(subject)
    levels, outlines = _contours(subject, x, y)
    comma = say("language.comma")

    drawn = [marks.areas(outlines, color="contour"), *_references(subject, x, y)]
    for ghost in subject.ghosts:
        path = ghost.trial.run.weights
        drawn.append(marks.line(path[:, 1], path[:, 2], shape="square", **ghost.style(named=True)))
    head = ["(", subject.weight_texts[1], comma, subject.weight_texts[2], ")"]
    drawn += [
        marks.trail(W[:, 1], W[:, 2], color="run", shape="circle", label=head),
        marks.dot(W[0, 1], W[0, 2], color="run", shape="ring", size=0.5, label=say("mark.start")),
        *_first_step(subject, x, y),
        marks.handles("start", W[:1, 1], W[:1, 2]),
    ]

    on_path = say("trajectory.hover")
    traces = [hover(W[:, 1], W[:, 2], on_path, subject.steps, W[:, 0], trial.run.losses, seek=True)]
    traces += [
        hover(marks.still(o[:, 0]), marks.still(o[:, 1]), say("trajectory.level", level=10**level))
        for level, o in zip(levels, outlines, strict=True)
    ]
    description = say(
        "trajectory.description", start=W[0, 1:], end=W[-1, 1:], bayes=trial.bayes[1:]
    )
    note = slice.caption(subject)
    return Panel("trajectory", say("trajectory.title"), description, x, y, drawn, traces, note)


def _contours(subject: Subject, x: Axis, y: Axis) -> tuple[list[float], list[Array]]:
    w1, w2, z = slice.grid(subject, x, y)
    generator = contourpy.contour_generator(w1, w2, z, fill_type="OuterOffset")
    found = [
        (float(level), _simplified(np.asarray(outline), x, y))
        for level in np.unique(np.quantile(z, SHARES))
        for outline in generator.filled(z.min() - 1, level + 1e-9)[0]
    ]
    return [level for level, _ in found], [outline for _, outline in found]


def _simplified(outline: Array, x: Axis, y: Axis) -> Array:
    """The outline without the vertices that merely run along the panel's edge."""
    on_edge = np.column_stack([outline == (x.low, y.low), outline == (x.high, y.high)])
    idle = (on_edge[:-2] & on_edge[1:-1] & on_edge[2:]).any(axis=1)
    return outline[np.r_[True, ~idle, True]]


def _references(subject: Subject, x: Axis, y: Axis) -> list[Mark]:
    trial, say = subject.trial, subject.say
    best, margin = trial.landscape.best_fit, trial.landscape.max_margin
    bayes = trial.bayes[1:]
    found = [marks.dot(*bayes, size=0.65, label=say("mark.bayes_at", w=bayes), **BAYES)]
    if best is not None:
        found.append(marks.dot(*best[1:], size=0.6, label=say("mark.best_at", w=best[1:]), **BEST))
    elif margin is not None and margin[1:].any():
        ray = margin[1:] / np.linalg.norm(margin[1:]) * np.hypot(x.high - x.low, y.high - y.low)
        found.append(
            marks.line(
                [0, ray[0]], [0, ray[1]], color="best", dash="dot", label=say("mark.max_margin")
            )
        )
    return found


def _first_step(subject: Subject, x: Axis, y: Axis) -> list[Mark]:
    """Where the first step would have ended at the safe rate, and its name if it is a long one."""
    trial, say = subject.trial, subject.say
    W, safe = trial.run.weights, trial.landscape.safe_rate
    stop = next(gradient_descent(trial.problem, W[0], safe))
    label = say("mark.safe_step", rate=rounded_down(safe))
    found = [marks.dot(*stop[1:], color="text", shape="square", size=0.3, label=label)]
    if len(W) > 1 and np.hypot(*((W[1] - W[0])[1:] / (x.high - x.low, y.high - y.low))) > 0.4:
        late = W[0] + 0.62 * (W[1] - W[0])
        found.append(marks.dot(*late[1:], color="run", shape="none", label=say("mark.first_step")))
    return found
