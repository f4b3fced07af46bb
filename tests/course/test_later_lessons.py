"""Lessons 9 to 11: each claim against its figure, and against another program's answer."""

import re
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss, roc_auc_score

from lrviz.content import language, languages
from lrviz.course.demos.run import RunDemo
from lrviz.course.folder import built_in
from lrviz.course.outline import Place
from lrviz.course.scene import cases, lesson_scene
from lrviz.errors import InputError
from lrviz.runs import link
from lrviz.runs.jobs import Jobs
from lrviz.runs.settings import Settings

COURSE, EN = built_in(), language("en")
STEPS = [step for step in COURSE.steps if step.number[0] >= 9]


def places(lesson, number):
    """The step as it opens, and at every stop of its control, which includes both ends."""
    opening = COURSE.place(lesson, number)
    yield opening
    for name, field in opening.fields.items():
        for value in (field.low, *field.stops, field.high):
            yield opening.changed(name, field.write(value))


def shown(lesson, number):
    """At each of those places, the step's values, its pinned run, and its panels' marks."""
    for place in places(lesson, number):
        pins = tuple(link.applied(place.settings, link.decode(pin))[0] for pin in place.step.pins)
        jobs = Jobs()
        demo = RunDemo(place.settings, EN, jobs, pins=pins)
        panels = lesson_scene(COURSE, place, EN, jobs)["panels"]
        yield demo, pins and jobs.run(pins[0]), {p["name"]: p.get("marks") for p in panels}


def of_kind(marks, kind):
    return [mark for mark in marks if mark["kind"] == kind]


def loss_on(points, w):
    return log_loss(points.t, expit(points.X @ w))


def percent_above(run):
    X, t = run.problem.X, run.problem.t
    lowest = -sm.Logit(t, X).fit(disp=0).llf
    scores = run.weights @ X.T
    return 100 * ((np.logaddexp(0, scores) - t * scores).sum(axis=1) / lowest - 1)


@pytest.mark.parametrize("step", STEPS, ids=lambda step: "{}.{}".format(*step.number))
def test_a_step_is_whole_at_both_ends_in_both_languages(step):
    opening = Place.opening(step)
    assert [case for _, case in cases(opening, EN)].count(opening) == 1
    ends = [opening.changed(n, str(end)) for n in step.controls for end in step.only[n]]
    for place in (opening, *ends):
        for code in languages():
            assert code in step.wordings
            lesson = lesson_scene(COURSE, place, language(code), Jobs())["lesson"]
            words = [re.sub("<.*?>", "", lesson[part]) for part in ("text", "question", "answer")]
            assert all(word.strip() for word in words)
            assert not re.search(r"[{}\\$*–]", " ".join([*words, lesson["guess"]["result"]]))


def test_a_higher_degree_bends_around_the_training_points():
    for demo, line, _ in shown(9, 1):
        X, t = demo.run.problem.X, demo.run.problem.t
        assert demo.weight_count == (demo.degree + 1) * (demo.degree + 2) / 2
        assert demo.end_wrong == ((X @ demo.end > 0) != t).sum() <= demo.pinned_wrong
        straight = LogisticRegression(alpha=1e-9).fit(X[:, 1:3], t)
        assert demo.pinned_wrong == (straight.predict(X[:, 1:3]) != t).sum() > 0
        assert line.settings.degree == 1
        assert demo.degree < 6 or demo.end_wrong == 0


def test_the_held_out_loss_climbs_only_at_a_high_degree():
    for demo, _, panels in shown(9, 2):
        training, held = (mark["y"] for mark in of_kind(panels["fresh_loss"], "trail"))
        run = demo.run
        theirs = loss_on(run.problem, demo.end), loss_on(run.held_out, demo.end)
        assert demo.end_losses == pytest.approx(theirs) == (training[-1], held[-1])
        assert demo.lowest_unseen_loss == held.min() < 0.6 * held[0]
        assert demo.unseen_trend == ("rises" if demo.degree > 4 else "stays")


def test_the_best_degree_lies_between_the_stiff_and_the_overfitted():
    for demo, _, panels in shown(9, 3):
        training, held = of_kind(panels["by_degree"], "line")
        assert held["spoiler"] and "spoiler" not in training
        assert (np.diff(training["y"]) < 0).all()
        assert held["y"][0] < training["y"][0]  # the held-out points are the easier ones
        assert 1 < demo.best_degree == held["x"][held["y"].argmin()] < 6
        assert held["y"][demo.degree - 1] == pytest.approx(loss_on(demo.run.held_out, demo.end))


def test_the_penalty_lowers_only_the_held_out_loss():
    for demo, free, _ in shown(9, 4):
        X, t = demo.run.problem.X, demo.run.problem.t
        assert demo.lower_losses == "unseen"
        assert demo.pinned_losses[1] == pytest.approx(loss_on(free.held_out, free.weights[-1]))
        theirs = LogisticRegression(alpha=demo.settings.l2, tol=1e-9, max_iter=9999).fit(
            X[:, 1:], t
        )
        w = np.r_[theirs.intercept_, theirs.coef_[0]]
        assert demo.end_losses[1] == pytest.approx(loss_on(demo.run.held_out, w), abs=0.02)


def test_the_first_step_crosses_the_ravine():
    for demo, _, panels in shown(10, 1):
        X, t = demo.run.problem.X, demo.run.problem.t
        model = sm.Logit(t, X)
        assert X[:, 1].std() / X[:, 2].std() == pytest.approx(5, rel=0.15)
        move = demo.rate * model.score(demo.w[0])[1:]
        (path,) = of_kind(panels["ravine"], "trail")
        assert demo.first_landing == pytest.approx(demo.w[0, 1:] + move)
        assert demo.first_landing == pytest.approx([path["x"][1], path["y"][1]])
        assert abs(move[0]) > 4 * abs(move[1])
        hessian = model.hessian(model.fit(disp=0).params)
        assert demo.curvature_ratio == pytest.approx(np.linalg.cond(hessian), rel=1e-4)
        settled = percent_above(demo.run.rerun(iterations=3000))[-1] < 1e-3
        assert demo.can_settle == ("yes" if settled else "no")


@pytest.mark.parametrize(("number", "gain"), [(2, 2), (3, 5)], ids=["standardising", "momentum"])
def test_a_remedy_needs_far_fewer_steps(number, gain):
    for demo, plain, panels in shown(10, number):
        own, theirs = percent_above(demo.run), percent_above(plain)
        assert demo.steps_to_match == np.argmax(own <= theirs[-1]) < demo.iterations / gain
        assert len(own) == len(theirs) == demo.iterations + 1
        for mark, values in zip(of_kind(panels["excess"], "trail"), (theirs, own), strict=True):
            assert mark["y"] == pytest.approx(np.maximum(values, 0.01), rel=1e-3)


@pytest.mark.parametrize("number", [2, 3], ids=["standardising", "momentum"])
def test_no_rate_lets_plain_descent_match_the_remedy(number):
    demo, plain, _ = next(shown(10, number))
    rates = np.geomspace(plain.rate / 10, plain.rate * 10, 25).tolist()
    best = min(percent_above(plain.rerun(learning_rate=rate))[-1] for rate in rates)
    assert percent_above(demo.run)[-1] < best / 5


def test_standardising_rounds_the_bowl_and_keeps_the_best_fit():
    demo, plain, _ = next(shown(10, 2))
    assert demo.curvature_ratio < 2
    assert 0.85 < plain.rate / plain.stable_rate < 1
    assert demo.end == pytest.approx(plain.landscape.best_fit, abs=1e-3)


def test_mini_batches_come_near_before_one_full_step():
    for demo, full, panels in shown(10, 4):
        own, theirs = percent_above(demo.run), percent_above(full)
        assert demo.work_to_near == pytest.approx(demo.batch * np.argmax(own <= 5), rel=0.01)
        assert 0 < demo.work_to_near < demo.pinned_work_to_near == demo.points
        assert (np.diff(own) > 0).any() and (np.diff(theirs) < 0).all()
        stairs = of_kind(panels["excess_by_work"], "trail")[-1]
        assert demo.work_to_near == round(stairs["x"][np.argmax(stairs["y"] <= 5)])


def test_a_decaying_rate_ends_closer_unless_it_stalls():
    verdicts = set()
    for demo, constant, _ in shown(10, 5):
        own, theirs = (percent_above(run)[161:] for run in (demo.run, constant))
        assert demo.late_excess == pytest.approx((own.mean(), theirs.mean()), abs=0.01)
        assert demo.ends_closer == ("yes" if own.mean() < theirs.mean() else "no")
        assert demo.ends_closer == "yes" or own.min() > 0.5 * own.max()  # it has stalled
        verdicts.add(demo.ends_closer)
    assert verdicts == {"yes", "no"}


def fitted(demo):
    return sm.Logit(demo.run.problem.t, demo.run.problem.X).fit(disp=0)


def test_the_irises_are_mostly_certain():
    ((demo, _, panels),) = shown(11, 1)
    y, t = fitted(demo).predict(), demo.run.problem.t
    dots = of_kind(panels["probabilities"], "dot")
    heights = [dot["y"][-1] for dot in dots if dot["shape"] != "ring"]
    assert sorted(heights) == pytest.approx(sorted(y), abs=1e-5)
    wrong, certain = (y > 0.5) != t, np.abs(y - 0.5) > 0.45
    assert demo.end_wrong == wrong.sum() == len(dots) - len(heights)
    assert certain.mean() > 0.8 and not (certain & wrong).any()


def test_the_threshold_trades_misses_for_false_alarms():
    for demo, _, panels in shown(11, 2):
        y, t = fitted(demo).predict(), demo.run.problem.t
        counts, usual = (confusion_matrix(t, y > at) for at in (demo.threshold, 0.5))
        assert (demo.outcomes == counts).all() and (demo.usual_outcomes == usual).all()
        cells = [m["label"][0].joined for m in panels["confusion"] if m.get("role") == "counts"]
        assert [int(cell.split("|")[-1]) for cell in cells] == counts.ravel().tolist()
        assert (demo.more_mistakes == "alarms") == (counts[0, 1] > usual[0, 1])
        assert (demo.more_mistakes == "misses") == (counts[1, 0] > usual[1, 0])


def test_the_threshold_moves_the_point_and_not_the_area():
    for demo, _, panels in shown(11, 3):
        y, t = fitted(demo).predict(), demo.run.problem.t
        assert demo.outcomes.sum(axis=1).tolist() == [50, 50]
        rates = [(y[t == side] > demo.threshold).mean() for side in (0, 1)]
        (dot,) = (mark for mark in panels["roc"] if mark.get("role") == "roc_point")
        assert demo.roc_point == pytest.approx(rates)
        assert [dot["x"][-1], dot["y"][-1]] == pytest.approx(rates)
        assert demo.auc == pytest.approx(roc_auc_score(t, y))


def test_an_odds_ratio_is_the_same_for_every_flower():
    ((demo, _, panels),) = shown(11, 4)
    X, model = demo.run.problem.X, fitted(demo)
    assert demo.run.features[2] == "petal_length"
    before, after = (model.predict(X + more * np.eye(5)[3]) for more in (0, 0.1))
    ratios = (after / (1 - after) / (before / (1 - before)))[before < 0.9999]
    assert ratios == pytest.approx(demo.odds_ratios[2])
    drawn = [dot["x"][-1] for dot in of_kind(panels["odds_ratios"], "dot")]
    assert drawn == pytest.approx(np.exp(0.1 * model.params[1:]))


def test_under_separation_the_ratio_grows_and_firths_stays():
    ratios = {}
    for demo, _, panels in shown(11, 5):
        assert demo.weights_fate == "grow"
        ratios[demo.iterations] = demo.odds_ratios[3]
        drawn = [mark["x"] for mark in panels["odds_ratios"] if mark.get("role") == "firth"]
        assert drawn == pytest.approx(demo.firth_ratios)
    assert (np.diff([ratios[n] for n in sorted(ratios)]) > 0).all()
    X, t = demo.run.problem.X, demo.run.problem.t
    assert demo.run.features[3] == "petal_width" and demo.landscape.max_margin[4] > 0
    assert X[t == 0, 3].max() < X[t == 1, 3].min()

    model = sm.Logit(t, X)

    def penalised(w):
        return -model.loglike(w) - np.linalg.slogdet(-model.hessian(w))[1] / 2

    theirs = minimize(penalised, np.zeros(5)).x
    assert demo.firth_ratios == pytest.approx(np.exp(0.1 * theirs[1:]), rel=1e-3)


@pytest.mark.parametrize(
    ("settings", "value", "advice"),
    [
        (Settings(), "curvature_ratio", "set l2"),
        (Settings(), "steps_to_match", "pins"),
        (replace(Settings(), data="iris_overlapping"), "end_losses", "holdout"),
    ],
)
def test_a_value_says_what_its_step_lacks(settings, value, advice):
    with pytest.raises(InputError, match=advice):
        getattr(RunDemo(settings, EN, Jobs()), value)
