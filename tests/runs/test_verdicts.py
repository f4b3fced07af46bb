"""Over thousands of settings, each sentence of a verdict is true and each piece of advice works.

The claims are checked with `Reference`, which shares no maths with lrviz.
"""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from lrviz.content import language, languages
from lrviz.controller.lab import Lab
from lrviz.controller.offers import accepted, offer
from lrviz.controller.upload import Upload
from lrviz.data.shapes import SHAPES
from lrviz.data.terms import TERMS
from lrviz.engine.methods import OPTIMIZERS
from lrviz.figures.panels import slice
from lrviz.runs import link
from lrviz.runs.jobs import Jobs
from lrviz.runs.landscapes import landscape_of, rate_of
from lrviz.runs.settings import FILE, LECTURE, PENALTY, RATE, SEPARATION
from lrviz.runs.verdict import sentences, verdict
from tests.support.reference import Reference

say = language("en")
BATCHES, BATCH = 30, 100


def run_of(settings):
    return Jobs().run(settings)


def verdict_of(run, *arguments):
    return verdict(sentences(run), *arguments)


def settings_of(query):
    settings, refusals = link.read(link.decode(query))
    assert refusals == []
    return settings


def upload_of(text):
    return LECTURE.with_data(FILE, Upload.read("table.csv", text.encode()).dataset)


def random_table(random):
    """Features in any units, with classes that overlap, part, or part in one level of a text."""
    draw = np.random.RandomState(random.randrange(2**32))
    N, D = random.choice([12, 60, 200]), random.choice([1, 2, 3])
    X, level = draw.randn(N, D), draw.choice(list("abc"), N)
    t = X[:, 0] + random.choice([0, 0, 1, 2]) * draw.randn(N) > 0
    t[level == random.choice("abc--")] = True
    t[:2] = False, True
    X = (X + random.choice([0, 3])) * 10.0 ** draw.choice([-3, 0, 0, 4], D)
    columns = {f"u{j}": X[:, j] for j in range(D)} | ({"g": level} if random.random() < 0.4 else {})
    rows = [[*columns, "y"], *zip(*columns.values(), t.astype(int), strict=True)]
    return upload_of("\n".join(",".join(map(str, row)) for row in rows))


def random_settings(seed):
    """Each control is at its default, or anywhere on its slider."""
    random = Random(seed)
    values = {
        "data": (0.5, [*SHAPES, "iris_separable", "iris_overlapping"]),
        "separation": (0.8, SEPARATION.stops),
        "learning_rate": (0.7, [*RATE.stops, "auto"]),
        "iterations": (0.6, [1, 2, 3, 5, 10, 30, 200, 300, 1000, 3000]),
        "seed": (0.7, range(1000)),
        "points": (0.3, [2, 4, 10, 30, 300]),
        "terms": (0.15, [*TERMS, "x1_squared,x2_squared"]),
        "start": (0.15, [",".join(f"{random.gauss(0, 8):.1f}" for _ in range(3)), "0,0,0"]),
        "loss": (0.2, ["mean"]),
        "optimizer": (0.45, ["minibatch", "momentum", "adam", "newton"]),
        "batch": (0.5, [1, 5, 30, 1000]),
        "l2": (0.3, PENALTY.stops),
        "l1": (0.1, PENALTY.stops),
        "penalize_bias": (0.15, ["true"]),
        "standardize": (0.25, ["true", "false"]),
        "edits": (0.1, ["r0", "m0_2_2.8", "a1_-3_-3"]),
        "degree": (0.15, [2, 3, 5, 8]),
        "holdout": (0.2, [0.1, 0.3, 0.5]),
        "threshold": (0.15, [0.01, 0.3, 0.9]),
        "decay": (0.15, [0.001, 0.03, 1]),
    }
    query = {n: str(random.choice(v)) for n, (p, v) in values.items() if random.random() < p}
    if random.random() < 0.12:
        query.pop("data", None)
        return link.applied(random_table(random), query.items())[0]
    return link.read(list(query.items()))[0]


def length(w):
    return np.linalg.norm(np.asarray(w)[..., 1:], axis=-1)


class Claims:
    """One method to a sentence. It is given the sentence's values, and asserts what it says."""

    def __init__(self, settings):
        self.settings, self.run, self.model = settings, run_of(settings), Reference(settings)
        self.w, self.best = self.run.weights[-1], self.run.landscape.best_fit
        self.rate = self.run.rate

    def check(self, sentence):
        self.advised, refusals = link.applied(self.settings, sentence.changes.items())
        assert refusals == []
        getattr(self, sentence.key)(**sentence.values)

    def path(self, steps, **changes):
        """The weights at every step. The optimisers' own tests vouch for their updates."""
        settings = replace(self.settings, **changes)
        landscape = landscape_of(settings)
        start = landscape.scaling.from_data(settings.sample()[2])
        optimizer = OPTIMIZERS[settings.optimizer]
        rate = rate_of(settings)
        walk = optimizer.steps(landscape.working, start, rate, settings.batch, settings.decay)
        with np.errstate(all="ignore"):
            return landscape.scaling.to_data(np.array([start, *(next(walk) for _ in range(steps))]))

    @np.errstate(all="ignore")  # a path may overflow
    def gap(self, W):
        return self.model.objective(W) - self.model.objective(self.best)

    @np.errstate(all="ignore")
    def rises(self, W):
        values = self.model.objective(W)
        return (np.diff(values) > 1e-10 * values[1:] + 1e-13).any()

    # No minimum

    def no_minimum(self):
        assert self.model.separation() != "none" and not self.settings.l1 and not self.settings.l2

    def oversized(self, times):
        self.no_minimum()
        assert times == pytest.approx(length(self.w) / (2 * self.settings.separation * 2**0.5))
        assert times > 1.1

    def thrown(self, times, first):
        after = self.model.plain_steps(self.rate, 1)[1]
        assert self.settings.optimizer == "minibatch" or first == pytest.approx(after[1:])
        assert times == pytest.approx(self.rate / self.model.safe_rate(), rel=0.05)
        assert np.linalg.norm(first) > max(length(self.w) / 2, length(self.run.bayes))

    def momentum(self, step, far, plain):
        assert far == pytest.approx(self.path(step)[-1, 1:])
        assert np.linalg.norm(far) > 1.4 * np.linalg.norm(plain)
        if self.rate < self.model.safe_rate() or step < 5:  # chaos would magnify rounding
            assert plain == pytest.approx(self.model.plain_steps(self.rate, step)[-1, 1:], abs=1e-6)

    def crept(self):
        W = self.model.plain_steps(self.rate, self.settings.iterations)
        assert not self.rises(W) and length(np.diff(W, axis=0)).max() < length(W[-1]) / 2

    def separated(self, divider):
        assert self.model.separation() == "complete"
        assert not self.model.wrong(self.w)
        assert divider.key != "line" or self.model.X.shape[1] == 3

    def separable(self, divider):
        assert self.model.separation() == "complete" and self.model.wrong(self.w)

    def touching(self, divider):
        assert self.model.separation() == "quasi-complete"

    def culprits(self, columns):
        X, names = self.model.X, self.settings.names
        levels = [j for j, name in enumerate(names, 1) if name.startswith("g=")]
        named = [X[:, 1 + names.index(c)] if c in names else ~X[:, levels].any(1) for c in columns]
        assert self.model.separation(np.column_stack([X[:, 0], *named])) != "none"

    def newton_runs_off(self):
        assert self.settings.optimizer == "newton"

    def vanished(self, steps, change):
        # Even if every step were as long as the longest of the next hundred.
        W = self.model.plain_steps(self.rate, 100, self.w)
        assert steps * self.rate * np.abs(self.model.pull(W)).max() < change

    def try_l2(self, l2):
        after = run_of(self.advised)
        assert after.landscape.best_fit is not None and after.outcome != "diverged"
        assert sentences(after)[1].key != "unstable"
        # The penalty does not erase what the features say.
        assert self.model.loss(after.landscape.best_fit) < 0.999 * self.model.loss_of_guessing()

    try_l2_automatic = try_l2

    def try_dragging(self):
        assert Reference(self.advised).separation() == "none"

    def try_longer(self, steps):
        assert length(self.path(steps)[-1]) > 1.04 * length(self.w)

    def can_separate(self, divider):
        assert self.model.separation() == "complete"

    def firth(self):
        self.no_minimum()
        assert len(self.model.t) > len(self.w)

    def overfits(self, points, step, low, now):
        (X, t, _), held = self.settings.sample(), self.settings.held_out()
        assert (points.key == "held_out") == held.any()
        X, t = (X[held], t[held]) if held.any() else (self.run.unseen.X[:, 1:], self.run.unseen.t)
        W = np.array([self.path(step)[-1], self.w])
        losses = np.logaddexp(0, (W[:, :1] + W[:, 1:] @ X.T) * (1 - 2 * t)).mean(axis=1)
        assert (low, now) == pytest.approx(losses) and f"{low:.2f}" != f"{now:.2f}" and low < now
        assert self.model.loss(W[1]) < self.model.loss(W[0])

    # A rate that decays

    def decayed(self, rate):
        assert rate == self.rate / (1 + self.settings.decay * self.settings.iterations)

    def still_unstable(self, rate, limit):
        self.decayed(rate)
        self.unstable("", limit)
        assert rate > limit

    def decay_helps(self):
        assert not self.gap(self.path(self.settings.iterations, decay=0)[-1]) < self.gap(self.w)

    def try_constant(self):
        assert self.gap(run_of(self.advised).weights[-1]) < self.gap(self.w)

    # At the minimum

    def minimum_at(self, at):
        assert self.model.is_minimum(self.best)
        assert not at or at.values["w"] is self.best

    def converged(self, at):
        assert self.model.is_minimum(self.best)
        assert np.allclose(self.model.X @ self.w, self.model.X @ self.best, 1e-5, 1.1e-3)
        assert not at or (at.values["w"] == self.w).all()

    def overlap_minimum(self):
        assert self.model.separation() == "none"

    def penalty_minimum(self):
        assert self.settings.l1 or self.settings.l2

    def pulled_back(self, first):
        assert first == pytest.approx(self.path(1)[1, 1:])
        assert np.linalg.norm(first) > length(self.w)

    def zeros(self):
        assert self.settings.l1 and not self.w[1:].all()

    def wrong_shape(self, wrong):
        assert wrong == self.model.wrong(self.w)

    def try_feature(self, term):
        after = accepted(self.run)
        assert after.terms == self.advised.terms
        assert Reference(after).wrong(run_of(after).weights[-1]) < self.model.wrong(self.w)

    # On the way

    def not_arrived(self):
        assert self.gap(self.w) > 0

    def nearly(self):
        assert np.allclose(self.w, self.best, rtol=0.01, atol=0.01)

    def small_gap(self, gap):
        assert gap == np.abs(self.w - self.best).max() > 0

    def converging(self):
        longer = (max(1000, 2 * self.settings.iterations), 30_000)
        assert any(self.gap(self.path(steps)[-1]) < self.gap(self.w) for steps in longer)

    def pulling_back(self, first):
        self.pulled_back(first)
        assert length(self.best) < length(self.w) < length(self.run.weights[-2])

    def unscaled(self):
        free = Reference(replace(self.settings, l2=0))
        assert free.safe_rate() < 2.1 * self.model.safe_rate()

    def steep_penalty(self):
        assert Reference(replace(self.settings, l2=0)).safe_rate() > 2 * self.model.safe_rate()

    def try_standardizing(self, gain):
        ratio = Reference(self.advised).safe_rate() / self.model.safe_rate()
        assert gain == pytest.approx(ratio, rel=0.05)
        assert run_of(self.advised).outcome != "diverged"

    def try_more(self):
        after = run_of(self.advised)
        assert after.outcome in ("converging", "converged")
        assert self.gap(after.weights[-1]) < self.gap(self.w)

    def try_enough(self, steps):
        assert np.allclose(
            self.model.X @ self.path(steps)[-1], self.model.X @ self.best, 1e-5, 2e-3
        )

    def try_larger(self, rate):
        W = self.model.plain_steps(rate, self.settings.iterations)
        assert not self.rises(W) and self.gap(W[-1]) < self.gap(self.w)

    # Too large a rate

    def cannot_settle(self):
        assert self.gap(self.path(3000)[-50:]).max() > 1e-9

    @np.errstate(all="ignore")
    def oscillating(self):
        W = self.path(self.settings.iterations + 400)[self.settings.iterations // 4 :]
        moves = np.diff(W, axis=0)
        assert self.rises(W) or ((moves[1:] * moves[:-1]).sum(axis=1) < 0).any()

    def unstable(self, at, limit):
        self.minimum_at(at)
        share = 1.9 if self.settings.optimizer == "momentum" else 1
        assert self.rate > limit == pytest.approx(share * self.model.stable_rate(self.best), 1e-5)

    def cycling(self, at, step):
        self.minimum_at(at)
        moves = np.diff(self.path(step + 60)[step // 2 :], axis=0)
        assert (moves[1:] * moves[:-1] < 0).any()

    def hovering(self):
        steps = self.run.extended.steps[-1]
        now = self.gap(self.path(self.settings.iterations)[self.settings.iterations // 2 :])
        later = self.gap(self.path(2 * steps)[-steps // 2 :])
        assert np.median(later) > np.median(now) / 4

    def jittering(self):
        assert self.rises(self.path(self.settings.iterations)[self.settings.iterations // 2 :])

    def batch_noise(self, at):
        self.minimum_at(at)
        assert self.settings.optimizer == "minibatch" and 2 * self.settings.batch <= len(
            self.model.t
        )

    def try_safe(self, rate, lowered):
        assert rate <= self.model.safe_rate() < self.rate
        assert (lowered.key == "J") == (not self.settings.l1 and not self.settings.l2)
        assert not self.rises(self.model.plain_steps(rate_of(self.advised), 100))
        assert run_of(self.advised).outcome in ("converging", "converged")

    try_automatic = try_safe

    def try_sure(self, rate):
        gaps = self.gap(self.path(1500, learning_rate=rate))
        assert gaps[1000:].max() < max(gaps[500:1000].max(), 1e-9)

    def try_smaller(self, rate):
        assert self.gap(run_of(self.advised).weights[-1]) < self.gap(self.w)

    def diverged(self):
        if self.settings.decay:  # the weights would come back, had they not overflowed first
            self.overflow()
            return
        sizes = np.abs(self.path(self.settings.iterations + 2000)).max(axis=1)
        assert not sizes[-10:].max() < 1.5 * sizes[: len(sizes) // 2].max()

    def blown_up(self, where, rate, l2, factor):
        assert l2 == pytest.approx(self.model.l2_on_working_weights().max(), rel=0.005)
        assert (rate, factor) == (self.rate, 1 - rate * l2) and factor < -0.99
        assert where or l2 == self.settings.l2

    def swung_up(self, where, rate, l2, limit):
        self.blown_up(where, rate, l2, 1 - rate * l2)
        assert rate * l2 > 0.995 * limit and limit == 3.8

    def overflow(self):
        assert not np.abs(self.path(self.run.steps[-1] + 1)[-1]).max() < 1e90

    def offer(self):
        if not (offered := offer(self.run, sentences(self.run), say)):
            return
        if offered.href:
            assert "14" not in offered.label or round(self.w[1:3].mean()) == 14
            return
        after = run_of(accepted(self.run))
        model, w = Reference(after.settings), after.weights[-1]
        assert link.read(link.write(after.settings), after.settings.file) == (after.settings, [])
        if after.landscape.best_fit is None:
            assert after.settings.terms != self.settings.terms and not model.wrong(w)
        elif after.settings.l1 or after.settings.degree == 8:
            # L1 can be too weak for any descent to arrive in time, and at degree 8 Newton's
            # method can stall: see docs/limits.md.
            assert after.outcome in ("converging", "converged")
        else:
            assert np.allclose(model.X @ w, model.X @ after.landscape.best_fit, 1e-5, 2e-3)


def false_claims(settings):
    claims, found = Claims(settings), []
    for sentence in [*sentences(claims.run), None]:
        try:
            claims.check(sentence) if sentence else claims.offer()
        except AssertionError as error:
            cause = str(error).splitlines()[:1]
            found.append((sentence and sentence.key, link.encode(link.write(settings)), *cause))
    for code in languages():
        assert not re.search(r"\b(nan|inf|None)\b", verdict_of(claims.run, language(code)).body)
    return found


@pytest.mark.sweep
@pytest.mark.parametrize("batch", range(BATCHES))
def test_every_sentence_is_true_and_all_advice_works(batch):
    seeds = range(batch * BATCH, (batch + 1) * BATCH)
    assert [(s, *claim) for s in seeds for claim in false_claims(random_settings(s))] == []


@pytest.mark.slow
def test_the_sweep_meets_every_sentence():
    rare = "data=stretched&points=5000&learning_rate=0.1&l2=100", "separation=1.3&learning_rate=1"
    rare = [settings_of(query) for query in rare]
    assert [claim for settings in rare for claim in false_claims(settings)] == []
    tried = [*map(random_settings, range(1500)), *rare]
    met = Counter(s.key for settings in tried for s in sentences(run_of(settings)))
    phrases = {"line", "boundary", "at", "at_table", "J", "J_with_penalty", "standardized_l2"}
    phrases |= {"held_out", "fresh"}
    phrases |= {"observed", "race"}  # about a student's own path: see test_replay and test_race
    keys = {key.split(".")[1] for key in say.texts if key.startswith("verdict.")}
    assert keys - set(met) - phrases == {"term", "working", "working_body", "overflow"}


def test_an_overflow_is_named():
    settings = replace(upload_of("x,y\n1,0\n2,1\n3,0\n4,1"), learning_rate=1e100, standardize=False)
    settings = replace(settings, start=(0, 9.0))
    assert "10¹⁰⁰" in verdict_of(run_of(settings), say).body
    Claims(settings).overflow()


@pytest.mark.parametrize(
    ("query", "present", "absent"),
    [
        ("edits=m26_2_2.8", "nearly arrived", "not reached"),
        ("separation=4&learning_rate=0.02", "all but vanished", "watch"),
        ("optimizer=momentum", "Momentum carried", "first step"),
        ("optimizer=momentum&separation=1.4", "Momentum carried", "pulling"),
        ("separation=1.3&learning_rate=1", "above 0.550", "iterations"),
        ("separation=0.6&seed=11&iterations=3", "needs more steps", "jumping"),
        ("l2=20", "J plus the penalty", "downhill"),
        ("l2=10&learning_rate=0.3", "1 − 0.3 × 10 = −2.00", "standardised"),
        ("data=iris_separable&learning_rate=0.8&l2=1", "1 − 0.8 × 3.78 = −2.02", "−2.03"),
        ("l2=100&learning_rate=0.001&loss=mean", "L2 curves", "scales"),
        (
            "separation=1&optimizer=minibatch&learning_rate=0.001&iterations=20000",
            "as close as batches get",
            "smaller",
        ),
        ("data=donut&terms=x1x2", "feature radius", "overlap"),
    ],
)
def test_the_right_cause_is_named(query, present, absent):
    said = " ".join(vars(verdict_of(run_of(settings_of(query)), say)).values())
    assert present in said and absent not in said


def test_advice_needs_a_control_to_follow_it_with():
    lecture = run_of(LECTURE)
    assert "dragging" in verdict_of(lecture, say, ["edits"]).body
    assert "dragging" not in verdict_of(lecture, say).body and "L2" in verdict_of(lecture, say).body
    assert "L2" not in verdict_of(lecture, say, []).body


def test_a_reference_level_is_named_like_any_other():
    mixed = "".join(f"{i % 4},{town},{i * 7 % 5 % 2}\n" for i in range(8) for town in "bc")
    assert "from town=a." in verdict_of(run_of(upload_of(f"x,town,y\n{mixed}2,a,0")), say).body


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(60))
def test_where_there_is_no_minimum_the_contours_do_not_close(seed):
    random = Random(seed)
    settings = random_table(random) if seed % 2 else settings_of(f"data=imbalanced&seed={seed}")
    lab = Lab()
    lab.change(settings)
    context = lab.context(say, Jobs())
    end = context.run.weights[-1, context.plane.path_weights]
    # The lowest J on a ring is lower than anywhere on a smaller one, if the valley is open.
    turn = np.linspace(0, 2 * np.pi, 20_000)
    units = context.plane.X[:, context.plane.path_weights].std(axis=0)
    rings = [
        end[:, None]
        + radius * np.array([np.cos(turn), np.sin(turn)]) / (units + (units == 0))[:, None]
        for radius in (0, 30)
    ]
    inner, outer = (slice.heights(context, *ring).min() for ring in rings)
    assert (outer < inner + 1e-4) == (context.run.landscape.best_fit is None) or (
        context.run.outcome == "converging"
    )
