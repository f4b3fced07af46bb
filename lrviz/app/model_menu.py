"""The lab's Model menu: the features, the optimiser, the loss and the start."""

from collections.abc import Callable, Sequence

import streamlit as st

from lrviz.app.visit import visit
from lrviz.app.widgets import EVERYTHING, as_code, bound, choice, setter, slider, then
from lrviz.content import shortened
from lrviz.data.shapes import TERMS
from lrviz.engine.methods import OPTIMIZERS
from lrviz.runs.landscapes import rate_of
from lrviz.runs.settings import RATE, Settings


def model_menu(reruns: Sequence[str]) -> None:
    settings, say = visit().lab.settings, visit().say
    left, right = st.columns(2, gap="medium")
    with left:
        offered = [name for name, row in OPTIMIZERS.items() if "l1" in row.takes or not settings.l1]
        choice(st.selectbox, settings, "optimizer", settings.optimizer, offered)
        if settings.takes("batch"):
            slider(settings, "batch", settings.batch)
        _switch(settings, "standardize")
        if settings.takes("learning_rate"):
            _automatic_rate(settings)
    with right:
        choice(st.radio, settings, "loss", settings.loss, horizontal=True)
        slider(settings, "l2", settings.l2, reruns)
        if settings.takes("l1"):
            slider(settings, "l1", settings.l1, EVERYTHING)
        _switch(settings, "penalize_bias")
    bias = "with_bias" if settings.penalize_bias else "without_bias"
    st.caption(say(f"coefficients.{bias}"))
    if settings.takes("terms"):
        _terms(settings)
    _start(settings)


def _terms(settings: Settings) -> None:
    say = visit().say
    labels = {term: say(f"option.terms.{term}") for term in TERMS}
    bound(
        st.pills,
        "terms",
        say("setting.terms"),
        list(settings.terms),
        setter(settings, "terms"),
        {label: ("terms", ",".join({term} ^ {*settings.terms})) for term, label in labels.items()},
        options=list(labels),
        selection_mode="multi",
        format_func=labels.get,
    )


def _switch(settings: Settings, name: str) -> None:
    label, on = visit().say(f"setting.{name}"), getattr(settings, name)
    flipped = settings.fields[name].write(not on)
    bound(st.checkbox, name, label, on, setter(settings, name), {label: (name, flipped)}, wrap=True)


def _automatic_rate(settings: Settings) -> None:
    def switch(on: bool) -> None:
        rate = max(rate_of(visit().lab.settings), 0 if settings.table else RATE.low)
        setter(settings, "learning_rate")(None if on else rate)

    label, on = visit().say("controls.automatic_rate"), settings.learning_rate is None
    bound(
        st.checkbox, "automatic", label, on, switch, {label: ("learning_rate", "auto")}, wrap=True
    )


def _start(settings: Settings) -> None:
    lab, say = visit().lab, visit().say
    start = settings.sample()[2].tolist()

    def set_one(index: int) -> Callable[[float], None]:
        return lambda value: setter(settings, "start")((*start[:index], value, *start[index + 1 :]))

    st.markdown(say("setting.start"), help=say("controls.start_hint"))
    with st.container(horizontal=True, gap="xsmall", key="start"):
        for index in sorted({0, *lab.plotted(), *(() if settings.table else (1, 2))}):
            own = index and settings.table
            name = as_code(shortened(settings.names[index - 1])) if own else "w" + "₀₁₂₃₄₅₆"[index]
            bound(st.number_input, f"start{index}", name, start[index], set_one(index), step=0.5)
    if settings.start:
        redraw = then(EVERYTHING, lambda: lab.set("start", ""))
        st.button(say("controls.usual_start"), key="usual_start", on_click=redraw)
