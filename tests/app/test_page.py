"""The dashboard under AppTest, which runs the page but none of its JavaScript."""

import re
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from streamlit.testing.v1 import AppTest

from lrviz.content import language
from lrviz.runs.settings import FIELDS, Settings
from tests.support.harness import ROOT
from tests.support.scenes import final_weights, texts_in
from tests.support.strategies import links

SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def opened(**query):
    app = AppTest.from_file(str(ROOT / "dashboard.py"), default_timeout=60)
    app.query_params.update(query)
    return checked(app.run())


def checked(app):
    assert not app.exception
    return app


def widget(elements, label):
    return next(element for element in elements if element.label == label)


def picture(app):
    return app.session_state["visit"].controller.scene()


def weights(app):
    return final_weights(picture(app))


def state(app):
    return app.session_state["visit"].controller.lab


def upload(app, name, content):
    checked(app.file_uploader[0].set_value((name, content, "text/csv")).run())


def test_it_opens_on_the_lecture_with_its_three_sliders():
    app = opened()
    sliders = {slider.label: slider for slider in app.select_slider}
    assert [
        sliders[name].value for name in ("Class separation", "Learning rate", "Iterations")
    ] == [2, 0.1, 100]
    assert {"0.0001", "0.005", "0.1", "10"} <= set(sliders["Learning rate"].options)
    assert weights(app) == pytest.approx([0.0440995511732, 14.042615324, 14.2176534668], abs=1e-8)


def test_a_slider_changes_the_run_and_the_link():
    app = opened()
    checked(widget(app.select_slider, "Class separation").set_value(1.0).run())
    assert weights(app) == pytest.approx([0.589283, 1.762213, 2.210067], abs=1e-2)
    assert state(app).settings == Settings(separation=1)
    assert "1" in app.query_params["separation"]


def test_a_link_may_hold_a_value_between_a_sliders_stops():
    assert widget(opened(learning_rate="0.0123").select_slider, "Learning rate").value == 0.0123


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("separation", "9", "from 0 to 4, not “9”"),
        ("iterations", "1.5", "whole number"),
        ("learning_rate", "nan", "learning_rate must be"),
        ("colour", "red", "no setting called “colour”"),
        ("lang", "xx", "lang must be one of"),
        ("view", "nope", "view must be one of"),
        ("data", "file", "cannot hold one"),
        ("edits", "d500", "only 100 points"),
        ("pin", "seed=-1", "In a pinned run"),
    ],
)
def test_a_bad_value_in_a_link_is_named(name, text, said):
    app = opened(**{name: text})
    assert said in app.warning[0].value
    assert state(app).settings == Settings()


def test_settings_that_cost_too_much_are_refused_with_the_limit():
    app = opened(points="5000", iterations="1000000")
    assert "3,000,000,000" in app.warning[0].value
    app = opened(points="5000")
    checked(widget(app.select_slider, "Iterations").set_value(1_000_000).run())
    assert "200,000 iterations" in app.toast[0].value
    assert widget(app.select_slider, "Iterations").value == 100


def test_what_makes_no_sense_is_not_offered():
    app = opened(optimizer="newton")
    assert widget(app.select_slider, "Learning rate").disabled
    assert "L1 penalty λ" not in [slider.label for slider in app.select_slider]
    assert "Many runs" not in widget(app.radio, "Panels").options
    assert widget(opened(l1="1").selectbox, "Optimiser").options == [
        "Gradient descent",
        "Mini-batch",
    ]


def test_of_three_classes_the_visitor_picks_two_or_one_against_the_rest():
    app = opened()
    rows = [f"{i % 7},{i % 5},{'abc'[i % 3]}" for i in range(30)]
    upload(app, "three.csv", "\n".join(["u,v,kind", *rows]).encode())
    assert widget(app.selectbox, "Target").value is None
    checked(widget(app.selectbox, "Target").set_value("kind").run())
    assert "3 classes" in app.error[0].value
    assert state(app).settings == Settings()
    checked(widget(app.selectbox, "Positive class").set_value("b").run())
    assert (len(state(app).file.t), state(app).file.t.sum()) == (30, 10)
    checked(widget(app.selectbox, "Negative class").set_value("c").run())
    assert len(state(app).file.t) == 20
    checked(widget(app.select_slider, "Iterations").set_value(70).run())
    checked(widget(app.multiselect, "Features").set_value(["v"]).run())
    assert (len(weights(app)), state(app).settings.iterations) == (2, 70)


def test_a_file_with_one_class_is_refused_and_the_data_stays():
    app = opened()
    upload(app, "b.csv", b"x,t\n0,0\n0,0\n0,0\n0,1\n1,0\n1,1\n1,1\n1,1\n")
    assert weights(app) == pytest.approx([-np.log(3), 2 * np.log(3)])
    upload(app, "one.csv", b"x,t\n0.5,1\n1.5,1\n2.7,1\n")
    assert app.error
    assert (state(app).used.name, weights(app)[0]) == ("b.csv", pytest.approx(-np.log(3)))


odd_text = st.text(max_size=12) | st.sampled_from(["", "-1", "1e999", "nan", "1,2", "m1_2", "auto"])
odd_links = st.dictionaries(
    st.sampled_from([*FIELDS, "view", "pair", "pin", "lang", "x"]), odd_text, max_size=4
)


@settings(max_examples=settings().max_examples * 2 // 5)
@given(links(), odd_links)
def test_no_link_breaks_the_page(sound, odd):
    scene = picture(opened(**sound | odd))
    assert scene["verdict"]["headline"]
    assert not re.search(r"\b(nan|inf)\b", " ".join([*texts_in(scene), *scene["verdict"].values()]))


def test_a_link_to_a_file_takes_effect_when_the_file_comes():
    app = opened(data="file", l2="2", optimizer="adam", target="a", feature="x")
    upload(app, "c.csv", b"a,x,z,t\n0,1,5,0\n1,2,3,0\n0,3,4,1\n1,5,9,1\n")
    settings = state(app).settings
    assert (settings.l2, settings.optimizer, settings.names) == (2, "adam", ("x",))
    assert (settings.file.choices.target, state(app).refusals) == ("a", [])


@pytest.mark.parametrize(
    "lacking", [{"target": "a"}, {"positive": "maybe"}, {"feature": "z"}, {"sheet": "Data"}]
)
def test_a_link_is_not_forced_on_another_file(lacking):
    app = opened(data="file", l2="3", **lacking)
    upload(app, "other.csv", b"x,t\n1,0\n2,0\n3,1\n5,1\n")
    assert f"“{next(iter(lacking.values()))}”" in app.warning[0].value
    assert (state(app).used.name, state(app).settings.l2) == ("other.csv", 0)


def test_a_refused_file_does_not_hide_the_pickers_of_the_one_on_show():
    app = opened()
    upload(app, "b.csv", b"x,t\n0,0\n0,1\n1,0\n1,1\n1,1\n")
    upload(app, "graded.csv", b"age,smoker,grade\n41,0,0\n47,1,2\n52,0,1\n55,1,2\n")
    assert [box.value for box in app.selectbox if box.label == "Target"] == [None, "t"]
    checked(widget(app.button, "Put this file aside").click().run())
    assert [box.value for box in app.selectbox if box.label == "Target"] == ["t"]
    assert not app.error


def test_a_stray_label_is_not_counted_as_the_other_class():
    app = opened()
    upload(app, "s.csv", b"x,t\n" + b"1,0\n2,1\n3,0\n4,1\n" * 3 + b"9,unknown\n")
    assert "--" not in app.error[0].value
    checked(widget(app.selectbox, "Positive class").set_value("1").run())
    assert (state(app).file.choices.negative, len(state(app).file.t)) == ("0", 12)


def test_a_preset_says_where_the_file_went():
    app = opened()
    upload(app, "b.csv", b"x,t\n0,0\n0,1\n1,0\n1,1\n1,1\n")
    checked(widget(app.pills, "Presets").set_value("overlapping").run())
    assert "still in the Data menu" in app.toast[0].value
    assert "Your file" in widget(app.selectbox, "Data set").options


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_no_sequence_of_changes_breaks_the_page(seed):
    random = Random(seed)
    app = opened(**[{}, {"data": "file", "target": "y", "feature": "u"}][seed % 2])
    mixed = "\n".join(f"{i % 7},{i * i % 11},{'pq'[i % 2]},{'abc'[i % 3]}" for i in range(24))
    files = [f"u,v,y,kind\n{mixed}", "x,t\n0,0\n1,0\n2,1\n", "x,t\n1,1\n2,1\n", "?"]
    files += ["dose,n,died\n1,9,2\n2,9,5\n3,8,7", "x,t,Freq\n1,0,3\n1,1,1\n2,0,2\n2,1,4"]

    def change():
        listed = [*app.selectbox, *app.radio, *app.select_slider]
        found = random.choice([*listed, *app.checkbox, *app.multiselect, *app.button, None, None])
        if found is None:
            app.file_uploader[0].set_value(("f.csv", random.choice(files).encode(), "text/csv"))
        elif found.disabled:
            return
        elif found.type == "button":
            found.click()
        elif found.type == "checkbox":
            found.set_value(not found.value)
        elif found.type == "multiselect":
            found.set_value(random.sample(found.options, random.randint(0, len(found.options))))
        elif found.options:
            found.set_value(value_of(found, random.choice(found.options)))

    for _ in range(40):
        change()
        texts = texts_in(picture(checked(app.run())))
        assert not re.search(r"\b(nan|inf)\b", " ".join(texts))


def value_of(element, label):
    """AppTest lists a widget's labels, and wants its value."""
    if element.type == "select_slider":
        number = label.replace(",", "").replace("×10", "e").translate(SUPERSCRIPTS)
        return int(number) if isinstance(element.value, int) else float(number)
    if element.label.startswith("Drawn"):
        return element.options.index(label) + 1
    named = (key.split(".")[-1] for key, text in language("en").texts.items() if text == label)
    return next(value for value in [*named, label, ""] if element.format_func(value) == label)


def test_the_header_points_to_the_exercise_and_takes_no_code():
    app = opened(lang="ru")
    assert any("lrviz new exercise" in block.value for block in app.code)
    assert language("ru")("pointer.site") in [text.value for text in app.text]
    assert not app.text_area
