"""What each step of lessons 0 to 8 says, checked against its figure or worked out another way."""

from dataclasses import dataclass

import numpy as np
from pytest import approx
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from lrviz.course.demos.by_hand import STUDENTS, best_weights
from lrviz.course.demos.penalty_shapes import POINTS

CLAIMS = {}


def claim(*numbers):
    return lambda check: CLAIMS.update(dict.fromkeys(numbers, check))


def number(text):
    text = text.replace("−", "-").replace("\xa0", "").replace("×10", "e")
    return float(text.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")))


@dataclass
class Shown:
    scene: dict
    settings: object

    def panel(self, name):
        return next(panel for panel in self.scene["panels"] if panel["name"] == name)

    def marks(self, panel, kind, **having):
        own = (mark for mark in self.panel(panel)["marks"] if mark["kind"] == kind)
        return [mark for mark in own if having.items() <= mark.items()]

    def points(self, panel):
        """The places and the labels of the points that are drawn."""
        sides = [self.marks(panel, "points", color=f"class{side}")[0] for side in (0, 1)]
        X = np.vstack([np.column_stack([own["x"], own["y"]]) for own in sides]).astype(float)
        return X, np.repeat([0, 1], [len(own["x"]) for own in sides])

    def path(self, panel, color="run"):
        (trail,) = self.marks(panel, "trail", color=color)
        return np.column_stack([trail["x"], trail["y"]]).astype(float)

    def cells(self, panel, row, step=0):
        english = self.scene["words"]["language"] == "en"
        texts = [cell[0].joined.split("|")[step] for cell in self.panel(panel)["rows"][row][1:]]
        return [number(t.replace(",", "" if english else ".")) for t in texts]

    @property
    def W(self):
        return np.column_stack(self.scene["weights"])

    @property
    def J(self):
        return self.scene["losses"]


def loss(X, t, w):
    a = X @ w
    return (np.logaddexp(0, a) - t * a).sum()


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


@claim((0, 1))
def _(demo, shown):
    X, t = shown.points("cutoff")
    wrong = [((X[:, 0] > cutoff) != t).sum() for cutoff in (demo.cutoff, *np.linspace(0, 10, 201))]
    assert demo.wrong == wrong[0] == len(shown.marks("cutoff", "points", color="wrong")[0]["x"])
    assert demo.fewest_wrong == min(wrong) > 0


@claim((0, 2))
def _(demo, shown):
    assert demo.score == approx(np.interp(demo.hours, *shown.path("score").T), abs=1e-9)


@claim((0, 3))
def _(demo, shown):
    hours, y = shown.path("sigmoid").T
    assert hours[0] <= demo.boundary <= hours[-1]
    assert np.interp(demo.boundary, hours, y) == approx(0.5, abs=1e-3)


@claim((0, 4))
def _(demo, shown):
    X, t = shown.points("arrow")
    assert shown.W[len(shown.W) // 2] == approx(-demo.w)
    assert demo.wrong == ((X @ demo.w > 0) != t).sum() == len(t) - demo.moved_wrong


@claim((0, 5))
def _(demo, shown):
    X, _ = shown.points("arrow")
    longer = shown.W[len(shown.W) // 2]
    assert longer == approx(demo.stretch * demo.w) and demo.line_effect == "stays"
    assert demo.confidence[0] < demo.confidence[1] == approx(100 * expit(abs(X @ longer)).mean())


@claim((0, 6))
def _(demo, shown):
    dot = shown.marks("log_loss", "dot", shape="circle")[0]
    assert dot["x"][-1] == approx(dot["x"][0] / 10)
    assert demo.rise == approx(dot["y"][-1] - dot["y"][0]) == approx(np.log(10))
    assert dot["y"][-1] < shown.panel("log_loss")["figure"]["layout"]["yaxis"]["range"][1]


@claim((0, 7))
def _(demo, shown):
    before, after = expit(demo.a[0] + np.array([0, 1]))
    assert demo.log_gain == approx(np.log(after / before))
    assert demo.squared_gain == approx((1 - before) ** 2 - (1 - after) ** 2)
    assert demo.larger_gain == "log"


@claim((0, 8))
def _(demo, shown):
    X, T = STUDENTS.X, STUDENTS.t
    for rise, ring in enumerate(shown.marks("bowl", "morph", color="contour"), 1):
        from_above = np.column_stack([ring["x"][-1], ring["y"][-1]]) + best_weights()
        heights = [loss(X, T, w) - loss(X, T, best_weights()) for w in from_above]
        assert heights == approx([rise * demo.spacing] * len(heights), rel=0.01)
    assert demo.crowded_side == "steep"


@claim((0, 9))
def _(demo, shown):
    X, t = shown.points("students")
    theirs = LogisticRegression(alpha=0, tol=1e-10).fit(X, t)
    assert [0, *demo.best] == approx([*theirs.intercept_, *theirs.coef_[0]], abs=1e-3)
    assert [demo.J, demo.best_J] == approx([loss(X, t, demo.w), loss(X, t, demo.best)], rel=1e-5)
    assert np.abs(demo.best).max() < shown.settings.fields["w1"].high


@claim((1, 1))
def _(demo, shown):
    (w, J), landed = shown.path("hill")
    assert demo.landing == approx(landed) and landed[0] == approx(w - w / 2) and landed[1] <= J


@claim((1, 2))
def _(demo, shown):
    start = shown.path("hill")[0, 0]
    assert demo.step_trend == ("shorter" if start else "same")
    assert (demo.outcome == "arrived") == (abs(shown.path("hill")[-1, 0]) < 0.02)


@claim((1, 3))
def _(demo, shown):
    w = shown.path("hill")[:, 0]
    assert w[1:] == approx((1 - demo.rate / 2) * w[:-1]) and 1 - demo.limit / 2 == -1
    assert (demo.outcome == "diverged") == (demo.rate > demo.limit and w[0] != 0)


@claim((1, 4))
def _(demo, shown):
    curve, w = shown.marks("hill", "line")[0], shown.path("hill")[-1, 0]
    lowest = curve["y"].argmin()
    at_bottom = 0 < lowest < len(curve["y"]) - 1 and abs(w - curve["x"][lowest]) < 0.1
    assert demo.finds_lowest == "no" or at_bottom
    assert demo.finds_lowest == "yes" or not at_bottom or demo.outcome != "stuck"


@claim((2, 1))
def _(demo, shown):
    X, t = shown.points("boundary")
    x, t, w = with_ones(X)[[demo.strongest - 1]], t[[demo.strongest - 1]], shown.W[0]
    nudge = np.array([0, 1e-6, 0])
    slope = (loss(x, t, w + nudge) - loss(x, t, w - nudge)) / 2e-6
    assert demo.products[1:] == approx([expit(x @ w)[0] - t[0], slope], rel=1e-4)


@claim((2, 2))
def _(demo, shown):
    *features, slope = shown.cells("matrices", 2)
    X, t = shown.points("boundary")
    assert features == approx(X[:, 0], abs=0.006)
    assert slope == approx((expit(with_ones(X) @ shown.W[0]) - t) @ X[:, 0], abs=0.006)
    assert demo.w1_move == ("up" if slope < 0 else "down")


@claim((2, 3))
def _(demo, shown):
    first = shown.marks("pulls", "arrow", dash="dot")
    moves = np.array([np.diff([arrow["x"], arrow["y"]], axis=1).ravel() for arrow in first])
    assert demo.strongest == np.linalg.norm(moves, axis=1).argmax() + 1
    assert moves.sum(axis=0) == approx((shown.W[1] - shown.W[0])[1:])


@claim((2, 4))
def _(demo, shown):
    for row in (1, 2, 3):
        formula, nudged = shown.cells("check", row)
        assert formula == approx(nudged, rel=1e-5)


@claim((3, 1))
def _(demo, shown):
    (star,) = shown.marks("trajectory", "dot", shape="star")
    assert [0, star["x"], star["y"]] == approx(demo.true_weights)
    assert shown.path("trajectory")[-1] == approx(demo.end[1:])


def run_the_listing(shown):
    printed, variables = [], {}
    variables["print"] = lambda *values: printed.append(values)
    exec("\n".join(shown.panel("code")["lines"]), variables)
    return variables, printed


@claim((3, 2))
def _(demo, shown):
    variables, printed = run_the_listing(shown)
    assert variables["w"] == approx(shown.W[-1]) and printed[1] == approx((10, demo.J[10]))
    code, steps = shown.panel("code"), shown.scene["steps"]
    for (first, last), moved in zip(code["lit"][1:-1], np.diff(steps), strict=False):
        assert ("w = w -" in "".join(code["lines"][first - 1 : last])) == bool(moved)
    fallen = (demo.J[0] - demo.J) / np.ptp(demo.J)
    assert fallen[demo.steps_to_fall - 1] < 0.9 <= fallen[demo.steps_to_fall]


@claim((3, 3))
def _(demo, shown):
    variables, _ = run_the_listing(shown)
    assert variables["X"][:, 1:] == approx(shown.points("boundary")[0], abs=1e-5)
    line = shown.panel("code")["lines"][demo.bug_line - 1]
    assert line.startswith("X[:50] +=" if demo.bug == "data" else "X[50:] +=")


@claim((4, 1))
def _(demo, shown):
    ends = [shown.path("loss", color)[-1, 1] for color in ("run", "ghost0", "ghost1")]
    assert demo.race_ends == approx(ends, rel=1e-5)
    assert demo.race_winner in ("tie", ("own", "A", "B")[np.argmin(ends)])


@claim((4, 2))
def _(demo, shown):
    own, pinned = (np.diff(shown.path("trajectory", c)[:2], axis=0) for c in ("run", "ghost0"))
    assert demo.first_step_ratios[0] == approx(demo.points if demo.loss_kind == "sum" else 1)
    assert own == approx(demo.first_step_ratios[0] * pinned, rel=0.01)


@claim((4, 3))
def _(demo, shown):
    lowest = shown.marks("loss", "rule")[0]["at"]
    assert demo.rate_zone != "safe" or (np.diff(shown.J) < 1e-9).all()
    assert (demo.rate_zone == "unstable") == (
        shown.J[-1] > lowest + 0.01 and np.diff(shown.J).max() > 0.01
    )


@claim((5, 1))
def _(demo, shown):
    start, landed = shown.path("trajectory")[:2]
    (safe,) = shown.marks("trajectory", "dot", role="safe_step")
    assert demo.landing == approx(landed)
    assert landed - start == approx(demo.overstep * ([safe["x"], safe["y"]] - start))
    assert (demo.throw == "thrown") == (landed > 8).all()


@claim((5, 2))
def _(demo, shown):
    ends = shown.panel("by_start")["figure"]["data"][0]["text"]
    assert demo.endings == approx(np.quantile(ends, [0.05, 0.5, 0.95]), rel=1e-4)
    assert np.mean(demo.endings_by_start) == approx(ends.mean(), rel=1e-4)
    (rule,) = shown.marks("by_start", "rule", color="text")
    assert str((ends > 14).sum()) in rule["label"][0].replace(",", "").replace("\xa0", "")


@claim((5, 3))
def _(demo, shown):
    lengths, J = shown.path("along_ray").T
    if demo.classes == "apart":
        assert (np.diff(J) < 0).all()
    else:
        assert 0 < J.argmin() < len(J) - 1 and lengths[J.argmin()] == approx(demo.best_length)


@claim((5, 4))
def _(demo, shown):
    length, gain, before = demo.tenfold
    steps, lengths = shown.path("length").T
    assert [length - gain, length] == approx([np.interp(before, steps, lengths), lengths[-1]])
    assert demo.tenfold_effect == "adds"


@claim((6, 1))
def _(demo, shown):
    X, t = shown.points("boundary")
    assert demo.wrong[0] == ((with_ones(X) @ shown.W[0] > 0) != t).sum()
    assert demo.J[-1] == approx(shown.path("loss")[-1, 1]) and demo.J[-1] < demo.J[0]


@claim((6, 2), (6, 3))
def _(demo, shown):
    descent, formula = shown.cells("comparison", 4, step=-1)[:2]
    assert [demo.descent_loss, demo.formula_loss] == approx([descent, formula], abs=0.0006)
    assert demo.winner in ("tie", "descent" if descent < formula else "closed")


@claim((7, 1), (7, 2))
def _(demo, shown):
    for panel in shown.scene["panels"]:
        (curve,) = shown.marks(panel["name"], "line")
        assert curve["x"][curve["y"].argmax()] == approx(demo.peak, abs=0.003)
    assert demo.log_peak == "same"
    assert demo.sides == "one" or expit(shown.W[-1, 0]) == approx(demo.peak, abs=0.005)


@claim((7, 3))
def _(demo, shown):
    product = shown.cells("likelihoods", 4, step=-1)[0]
    assert product == approx(np.exp(-shown.J[-1]), rel=1e-3) == approx(demo.likelihood[0], rel=1e-3)
    assert demo.likelihood_trend == "rises"


@claim((8, 1))
def _(demo, shown):
    assert shown.path("trajectory")[-1] == approx(demo.end[1:])


@claim((8, 2))
def _(demo, shown):
    """The numbers above the figure are those of the minimum that it marks."""
    problem = demo.run.problem
    theirs = LogisticRegression(alpha=demo.l2, solver="newton-cholesky", tol=1e-12)
    theirs.fit(problem.X[:, 1:], problem.t)
    assert shown.W[-1] == approx([*theirs.intercept_, *theirs.coef_[0]], abs=1e-4)
    (fresh,) = shown.marks("path_loss", "line", color="run")
    assert demo.best_l2 == approx(fresh["x"][fresh["y"].argmin()]) and demo.trend == "dips"


@claim((8, 3))
def _(demo, shown):
    ends = [trail["y"][-1] for trail in shown.marks("weights", "trail")]
    assert demo.zeros == sum(end == 0 for end in ends[1:])


@claim((8, 4))
def _(demo, shown):
    """No weights with the contour's J have a smaller penalty than where each shape touches it."""
    (line,) = shown.marks("shapes", "line")
    contour = np.column_stack([line["x"], line["y"]])
    for order, w in enumerate((demo.l1_weights, demo.l2_weights), 1):
        assert np.linalg.norm(contour, order, axis=1).min() == approx(
            np.linalg.norm(w, order), abs=0.01
        )
    J = [loss(POINTS.X, POINTS.t, w) for w in (demo.l1_weights, demo.l2_weights)]
    assert J[0] == approx(J[1], abs=0.02) and demo.l2_weights.all()
