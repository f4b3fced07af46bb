"""The lab's controls: presets, sliders and menus. The Data menu has a file of its own."""

from collections.abc import Iterator
from functools import partial

from lrviz.content import Language, shortened
from lrviz.controller.controls import Control, button, choice, group, slider
from lrviz.controller.data_menu import data_menu
from lrviz.controller.exports import export_menu
from lrviz.controller.lab import Lab
from lrviz.course.outline import Course, data_title, in_language
from lrviz.data.terms import TERMS
from lrviz.engine.methods import OPTIMIZERS
from lrviz.figures.context import LETTERS, weight_symbol
from lrviz.runs.landscapes import rate_of
from lrviz.runs.report import data_summary
from lrviz.runs.settings import LECTURE, PRESETS, RATE, Settings


def presets_of(course: Course, say: Language) -> dict[str, tuple[str, Settings]]:
    """Each one's title and settings. A course's own come first, and win where names are equal."""
    own = {n: (in_language(p.titles, say.code), p.settings) for n, p in course.presets.items()}
    return own | {n: (say(f"preset.{n}"), each) for n, each in PRESETS.items() if n not in own}


def presets(lab: Lab, say: Language) -> Control:
    offered = presets_of(lab.course, say)

    def choose(name: str | None) -> None:
        if name:
            lab.notice = "data.kept" if lab.settings.uploaded else ""
            lab.change(offered[name][1])

    current = next((name for name, (_, preset) in offered.items() if preset == lab.settings), None)
    options = {name: title for name, (title, _) in offered.items()}
    return Control("pills", "preset", say("preset.title"), current, options, on_change=choose)


def lab_controls(lab: Lab, say: Language) -> Iterator[Control]:
    settings = lab.settings
    if settings.table:
        title = data_title(lab.course.table_titles, settings.data, say)
        name = shortened(lab.on_show.name) if lab.on_show else title
        yield Control("text", "summary", f"{name}: {data_summary(settings.table, say)}")
    else:
        yield slider(settings, "separation", settings.separation, say)
    unused = not settings.takes("learning_rate")
    yield slider(settings, "learning_rate", rate_of(settings), say, disabled=unused)
    yield slider(settings, "iterations", settings.iterations, say)

    full = len(lab.pins) == len(LETTERS)
    menus = [
        group("menu", "data_menu", data_menu(lab, say), say("controls.data")),
        group("menu", "model_menu", _model_menu(lab, say), say("controls.model")),
        group("menu", "view_menu", _view_menu(lab, say), say("setting.view")),
        button(
            "pin",
            say("controls.pin"),
            lab.pin,
            disabled=full,
            help=say("controls.pins_full") if full else "",
        ),
        group("menu", "export_menu", export_menu(say), say("export.title")),
    ]
    yield group("row", "menus", menus)


def _view_menu(lab: Lab, say: Language) -> Iterator[Control]:
    settings, view = lab.settings, lab.display.view
    yield choice("radio", lab.display, "view", view, say)
    if view == "confidence" or settings.threshold != LECTURE.threshold:
        yield slider(settings, "threshold", settings.threshold, say)


def _model_menu(lab: Lab, say: Language) -> Iterator[Control]:
    settings = lab.settings

    def switch(name: str) -> Control:
        return Control("switch", name, say(f"setting.{name}"), getattr(settings, name))

    def set_automatic(on: bool) -> None:
        rate = max(rate_of(settings), 0 if settings.table else RATE.low)
        lab.set("learning_rate", RATE.write(None if on else rate))

    offered = [name for name, row in OPTIMIZERS.items() if "l1" in row.takes or not settings.l1]
    descent = [choice("select", settings, "optimizer", settings.optimizer, say, offered)]
    if settings.takes("batch"):
        descent.append(slider(settings, "batch", settings.batch, say))
    if settings.takes("decay"):
        descent.append(slider(settings, "decay", settings.decay, say))
    descent.append(switch("standardize"))
    if settings.takes("learning_rate"):
        label, on = say("controls.automatic_rate"), settings.learning_rate is None
        descent.append(Control("switch", "automatic_rate", label, on, on_change=set_automatic))

    objective = [choice("radio", settings, "loss", settings.loss, say)]
    objective += [
        slider(settings, n, getattr(settings, n), say) for n in ("l2", "l1") if settings.takes(n)
    ]
    objective.append(switch("penalize_bias"))
    halves = group("column", "descent", descent), group("column", "objective", objective)
    yield group("row", "halves", halves)

    bias = "with_bias" if settings.penalize_bias else "without_bias"
    yield Control("caption", label=say(f"coefficients.{bias}"))
    features = []
    if settings.takes("degree"):
        features.append(slider(settings, "degree", settings.degree, say))
    if settings.takes("terms"):
        terms = {term: say(f"option.terms.{term}") for term in TERMS}
        features.append(Control("pills", "terms", say("setting.terms"), settings.terms, terms))
    if features:
        yield group("row", "extra_features", features)
    yield from _start(lab, say)


def _start(lab: Lab, say: Language) -> Iterator[Control]:
    settings = lab.settings
    start = settings.sample()[2].tolist()

    def set_weight(index: int, value: float) -> None:
        lab.set("start", ",".join(map(str, [*start[:index], value, *start[index + 1 :]])))

    def box(index: int) -> Control:
        is_column = index > 0 and settings.table
        label = shortened(settings.names[index - 1]) if is_column else weight_symbol(index)
        on_change = partial(set_weight, index)
        rounded = float(f"{start[index]:.4g}")
        return Control("number", f"start{index}", label, rounded, on_change=on_change)

    shown = {0, *lab.plotted(), *(() if settings.table else (1, 2))}
    yield Control("text", label=say("setting.start"), help=say("controls.start_hint"))
    yield group("row", "start_boxes", map(box, sorted(shown)))
    if settings.start:
        yield button("usual_start", say("controls.usual_start"), lambda: lab.set("start", ""))
