"""`run.figure`, checked against the run's own numbers."""

import json

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from scipy.special import expit
from streamlit.testing.v1 import AppTest

import lrviz
from lrviz.content import language
from lrviz.errors import InputError
from lrviz.export import figure
from lrviz.figures.context import Context
from lrviz.figures.views import PANELS, VIEWS, views_for
from lrviz.runs import link
from lrviz.runs.jobs import Jobs


def run_of(query):
    settings, refusals = link.read(link.decode(query))
    assert refusals == []
    return Jobs().run(settings)


def named(traces, name):
    return next(trace for trace in traces if trace.name == name)


def at_frame(fig, index):
    """The traces as Plotly shows them at that frame."""
    traces, frame = go.Figure(fig.data).data, fig.frames[index]
    for position, change in zip(frame.traces, frame.data, strict=True):
        traces[position].update({k: change[k] for k in change.to_plotly_json() if k != "type"})
    return traces


CASES = [
    "iterations=6",
    "iterations=1",
    "data=iris_overlapping&iterations=6&holdout=0.3",
    "data=donut&terms=radius&iterations=6",
    "learning_rate=10&l2=100&iterations=150",
]


@pytest.mark.parametrize("query", CASES)
def test_every_view_has_visible_named_traces_and_a_frame_for_each_step(query):
    run = run_of(query)
    for view in views_for(run.settings) if run.settings.iterations < 100 else ["run"]:
        fig = run.figure(view)
        assert type(fig) is go.Figure
        assert all(trace.name and trace.visible is not False for trace in fig.data)
        assert not any(getattr(trace, "mode", "") == "none" for trace in fig.data)
        steps = list(map(str, run.steps))
        assert [frame.name for frame in fig.frames] == steps
        assert [step.label for step in fig.layout.sliders[0].steps] == steps
        assert [button.label for button in fig.layout.updatemenus[0].buttons] == ["Play", "Pause"]
        assert len(json.loads(fig.to_json())["data"]) == len(fig.data)


@pytest.mark.parametrize("name", PANELS)
def test_a_panel_needs_no_work_of_its_own(name):
    context = Context.of(run_of("iterations=3&points=20&holdout=0.3&l2=1"), language("ru"))
    fig = figure.animated(context, [PANELS[name]])
    assert any(trace.name and trace.name != "подписи" for trace in fig.data)


@pytest.mark.parametrize("step", [0, 1, 7])
def test_a_frame_shows_that_steps_model(step):
    run = run_of("separation=1&learning_rate=0.002&iterations=7&data=gaussians&terms=x1x2")
    traces, w = at_frame(run.figure(), step), run.weights[step]

    def score(x, y):
        return w[0] + w[1] * x + w[2] * y + w[3] * x * y

    line = named(traces, "boundary")
    assert len(line.x) > 50
    assert np.nanmax(np.abs(score(line.x, line.y))) < 1e-9
    shading = [trace for trace in traces if trace.name == "shading" and len(trace.x)]
    assert shading
    for region in shading:
        sign = 1 if region.fillcolor.startswith("rgba(61,") else -1
        assert np.nanmin(expit(sign * score(region.x, region.y))) > 0.549
    assert named(traces, "J").y == pytest.approx(run.losses[: step + 1])
    assert sum(len(t.x) for t in traces if t.name == "misclassified") == run.wrong[step]
    assert f"step {step} " in run.figure().frames[step].layout.title.subtitle.text


def test_a_lone_feature_shows_the_sigmoid_and_the_callers_own_labels():
    hours = pd.DataFrame({"hours": [1.0, 2, 3, 4, 5, 6]})
    run = lrviz.fit(hours, ["fail", "fail", "pass", "fail", "pass", "pass"], 0.1, 20)
    fig = run.figure("boundary")
    curve = named(fig.data, "boundary")
    assert curve.y == pytest.approx(run.predict_proba(curve.x[:, None]))
    assert list(named(fig.data, "pass").x) == [3, 5, 6]
    assert len(fig.layout.annotations) == 1


def test_long_numbers_get_two_labels_that_run_along_the_axis():
    seconds, t = np.random.RandomState(0).randn(30, 2) * 10, np.arange(30) % 2
    layout = lrviz.fit(1.7e9 + seconds, t, None, 2).figure("boundary").layout
    for axis in (layout.xaxis, layout.yaxis):
        first, last = axis.tickvals
        assert axis.range[0] <= first < last <= axis.range[1]
        assert len(set(axis.ticktext)) == 2
    assert (layout.xaxis.tickangle, layout.yaxis.tickangle) == (0, -90)
    usual = lrviz.fit(seconds, t, None, 2).figure("boundary").layout
    assert (usual.xaxis.tickvals, usual.yaxis.tickangle) == (None, 0)


@pytest.mark.parametrize("iterations", [None, 100_000])
def test_a_long_run_has_few_frames_and_keeps_its_whole_curve(iterations):
    run = lrviz.fit([1, 2, 3, 4], [0, 1, 0, 1], iterations=iterations)
    fig = run.figure()
    names = [int(frame.name) for frame in fig.frames]
    assert (names[:3], names[-1]) == ([0, 1, 2], run.steps[-1])
    assert 40 < len(names) < 80
    assert len(fig.to_json()) < 5_000_000
    assert named(fig.data, "J").y == pytest.approx(run.losses)


def test_the_weights_labels_keep_the_order_of_their_curves():
    run = run_of("edits=m0_4_5")
    labels = named(run.figure("weights").data, "labels")
    upwards = sorted(zip(labels.y, labels.text, strict=True))
    heights, texts = zip(*((y, text) for y, text in upwards if text[0] == "w"), strict=True)
    assert [float(text[3:].replace("−", "-")) for text in texts] == pytest.approx(
        sorted(run.weights[-1]), abs=0.005
    )
    assert np.diff(heights).min() > 0.5


def test_a_long_table_has_room_for_every_row():
    random = np.random.RandomState(0)
    run = lrviz.fit(random.randn(400, 60), random.rand(400) > 0.5, None, 3)
    fig = run.figure("table")
    table = named(fig.data, "Best fit")
    assert len(table.cells.values[0]) == 61
    room = np.ptp(table.domain.y) * (fig.layout.height - fig.layout.margin.t - fig.layout.margin.b)
    assert room >= 62 * table.cells.height


def test_a_users_text_stays_text():
    random = np.random.RandomState(0)
    X = pd.DataFrame(random.randn(30, 2), columns=["<a href='x'>a</a>", "$b$"])
    run = lrviz.fit(
        X, random.choice(["<i>yes</i>", "<i>no</i>"], 30), None, 3, positive="<i>no</i>"
    )
    for view in views_for(run.settings):
        spelt = json.dumps(json.loads(run.figure(view).to_json()))
        assert "&lt;a href" in spelt
        assert not any(markup in spelt for markup in ("<a ", "<i>", "$b$"))


def test_an_unknown_view_is_refused_with_the_known_ones(tmp_path):
    run = lrviz.fit([1, 2, 3, 4], [0, 1, 0, 1])
    with pytest.raises(InputError, match=r"run, growth.*boundary"):
        run.figure("many")
    with pytest.raises(InputError, match="run, growth"):
        run.save(tmp_path / "run.html", view="nothing")
    assert not list(tmp_path.iterdir())


def test_streamlit_shows_it():
    program = "import lrviz, streamlit as st\n"
    program += "st.plotly_chart(lrviz.fit([1, 2, 3, 4], [0, 1, 0, 1], 0.1, 5).figure())"
    app = AppTest.from_string(program, default_timeout=60).run()
    assert len(json.loads(app.get("plotly_chart")[0].proto.spec)["frames"]) == 6


def test_a_slide_shows_the_step_that_is_asked_for():
    run = run_of("iterations=9")
    slide = figure.slide(Context.of(run, language("en")), VIEWS["run"].panels, 4)
    fig = go.Figure(slide)
    assert (fig.layout.width, fig.layout.height) == (1280, 720)
    assert named(fig.data, "J").y == pytest.approx(run.losses[:5])
