"""A lecturer's own course: what it can hold, how its mistakes are told, and what it cannot do."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from lrviz.cli import main
from lrviz.content import language, languages
from lrviz.controller import Controller
from lrviz.controller.lab import Lab
from lrviz.course.checked import checked_course
from lrviz.course.folder import built_in
from lrviz.errors import InputError
from lrviz.runs import link
from lrviz.site.published import course_files, published_course

FORMAT_1 = Path(__file__).with_name("format_1")


@pytest.fixture
def folder(tmp_path):
    main(["new", "course", str(tmp_path / "mine")])
    return tmp_path / "mine"


def edit(path, old, new):
    """Returns the number of the line where the new text ends."""
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    return (text[: text.index(old)] + new).count("\n") + 1


def opened(course, query="", page="lessons"):
    controller = Controller.of(course)
    controller.open(page, link.decode(query))
    assert controller.warning == ""
    return controller


def control(controller, name):
    return next(c for row in controller.controls() for c in row.walk() if c.name == name)


def one_step(folder, block, text=""):
    (folder / "exam.md").write_text(f"# A\n## B\n```toml\n{block}\n```\n{text}", encoding="utf-8")
    edit(folder / "course.toml", '"1.2", ', "")
    return checked_course(folder)


def test_a_course_in_format_1_opens_as_it_always_did():
    course = checked_course(FORMAT_1)
    assert [lesson.number for lesson in course.lessons] == [0, 1]
    assert [step.label for step in course.route] == ["1.2", "0.1", "0.3"]
    controller = opened(course)
    lesson = controller.scene()["lesson"]
    assert lesson["steps"] == ["Every key", "A choice", "Own data", "Reused"]
    assert "There are 100 points" in lesson["text"] and lesson["guess"]["kind"] == "number"
    assert list(control(controller, "optimizer").options) == ["gradient", "momentum"]
    choice = opened(course, "lesson=0&step=2").scene()["lesson"]
    assert choice["guess"]["result"] == "Right" and "It goes right." in choice["answer"]
    russian = opened(course, "lesson=0&step=3&lang=ru")
    assert "Строк: 21." in russian.scene()["lesson"]["text"]
    assert control(russian, "data").options["seeds"] == "Семена"
    assert course.presets["seeds"].settings.names == ("water", "tray=2")


@pytest.mark.parametrize("code", languages())
def test_the_new_course_works_and_opens_in_its_one_language(tmp_path, code):
    main(["new", "course", str(tmp_path), "--lang", code])
    course = checked_course(tmp_path)
    assert {Controller.of(course, asked).say.code for asked in languages()} == {code}
    shown = opened(course, "step=2").scene()
    run = opened(course, "data=exam&iterations=200", "lab").scene()
    assert [w[-1] for w in shown["weights"]] == [w[-1] for w in run["weights"]]
    assert shown["panels"][0]["name"] == "boundary" and int(shown["lesson"]["guess"]["result"]) > 0


def test_a_new_course_replaces_nothing(folder, capsys):
    (folder / "course.toml").unlink()
    (folder / "exam.md").write_text("mine")
    with pytest.raises(SystemExit):
        main(["new", "course", str(folder)])
    assert "exists already" in capsys.readouterr().err
    assert (folder / "exam.md").read_text() == "mine" and not (folder / "course.toml").exists()


def test_the_lab_offers_the_courses_preset_and_data_and_links_keep_them(folder):
    lab = opened(course := checked_course(folder), page="lab")
    assert control(lab, "data").options["exam"] == "Exam results"
    for action in ({"name": "preset", "value": "exam"}, {"name": "pin", "value": None}):
        assert lab.act({"type": "set", **action}) == ""
    assert control(lab, "preset").value == "exam"
    assert control(lab, "summary").label.startswith("Exam results: 18 rows")
    again = opened(course, link.encode(lab.query()), "lab")
    assert (again.lab.settings, again.lab.pins) == (lab.lab.settings, lab.lab.pins)
    for name in ("gaussians", "exam"):
        again.act({"type": "set", "name": "data", "value": name})
        assert again.lab.settings.table is course.tables.get(name)


def test_a_saved_file_is_read_again(folder):
    before = checked_course(folder)
    assert checked_course(folder) is before
    edit(folder / "exam.csv", "1.0,6.0,no\n", "")
    assert len(checked_course(folder).tables["exam"].t) == len(before.tables["exam"].t) - 1


GUESS = 'guess = "number"'


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("exam.md", '["boundary"]', '["boundry"]', "nearest is “boundary”"),
        ("exam.md", "controls =", "contrls =", "nearest is “controls”"),
        ("exam.md", "{end:2f}", "{ennd:2f}", "nearest is “end”"),
        ("exam.md", "{end:2f}", "{end[7]:2f}", "no entry at this index"),
        ("exam.md", "data=exam", "data=exm", "nearest is “exam”"),
        ("exam.md", "data=exam", "optimizer=newtn", "nearest is “newton”"),
        ("exam.md", "data=exam", "l2=-1", "from 0 to 100"),
        ("exam.md", '["iterations"]', '["iterations", "start"]', "No slider or menu"),
        ("exam.md", "only.iterations", "only.iteration", "nearest is “iterations”"),
        ("exam.md", "[1, 1000]", "[1000, 1]", "lowest and the highest"),
        ("exam.md", "[1, 1000]", "5", "lowest and the highest"),
        ("exam.md", "[1, 1000]", "[1, 10]", "from 1 to 10"),
        ("exam.md", '"iterations=1"', '"l2=1"', "not one of this step's controls"),
        ("exam.md", GUESS, 'controls = ["loss"]\n' + GUESS + '\nonly.loss = ["men"]', "“mean”"),
        ("exam.md", GUESS, GUESS + '\ndrags = "strat"', "is “start”"),
        ("exam.md", GUESS, GUESS + '\npins = ["l2=1", "l2=2", "l2=3", "l2=4"]', "At most 3"),
        ("exam.md", '"5.3"', '"5.33"', "nearest is “5.3”"),
        ("course.toml", "format = 1", "format = 2", "upgrade lrviz"),
        ("course.toml", '["exam", 4]', '["exan", 4]', "nearest is “exam”"),
        ("course.toml", '"2.1"', '"1.22"', "nearest is “1.2”"),
        ("course.toml", '"2.1"', '"1.1"', "twice"),
        ("course.toml", '"exam.csv"', '"exam.cvs"', "nearest is “exam.csv”"),
        ("course.toml", '"exam.csv"', '"../outside.csv"', "out of the course's folder"),
        ("course.toml", '"passed"', '"pased"', "nearest is “passed”"),
        ("course.toml", "[data.exam]", "[data.xor]", "built-in data"),
        ("course.toml", '"The exam"', "3", "written like this"),
        ("course.toml", "iterations=200", "iteratons=200", "nearest is “iterations”"),
    ],
)
def test_a_mistake_names_its_file_its_line_and_what_was_meant(folder, name, old, new, said):
    line = edit(folder / name, old, new)
    with pytest.raises(InputError) as caught:
        checked_course(folder)
    assert str(caught.value).startswith(f"{folder / name}, line {line}: ")
    assert said in str(caught.value) and caught.value.message_in(language("ru"))


@pytest.mark.parametrize("name", ["exam.csv", "exam.md"])
def test_a_symbolic_link_does_not_lead_out_of_the_folder(folder, name):
    (folder / name).symlink_to((folder / name).rename(folder.parent / name))
    with pytest.raises(InputError, match="out of the course's folder"):
        checked_course(folder)


@pytest.mark.parametrize("command", [[], ["export", "--lessons", "out"]])
def test_a_mistake_stops_the_start_and_the_export(folder, command, capsys, monkeypatch):
    monkeypatch.chdir(folder)
    edit(folder / "exam.md", "{end:2f}", "{end[7]}")
    with pytest.raises(SystemExit):
        main([*command, "--course", "."])
    assert "exam.md, line" in capsys.readouterr().err and not (folder / "out").exists()


def test_a_mistake_at_the_end_of_a_slider_is_told_in_place_of_the_step(folder):
    course = one_step(folder, 'panels = ["loss"]\ncontrols = ["iterations"]', "{w[20]}")
    lesson = opened(course, "iterations=5").scene()["lesson"]
    assert "exam.md, line 7" in lesson["text"] and lesson["next"] == (2, 1)


def test_only_what_the_course_names_is_published(tmp_path):
    course = checked_course(FORMAT_1)
    files = course_files(course)
    assert {Path(n).name for n in files} == {"course.toml", "own.md", "own.ru.md", "tables.pickle"}
    assert not re.search(b"gardener|Bob", b"".join(files.values()))
    for name, content in files.items():
        (tmp_path / Path(name).name).write_bytes(content)
    there, here = (
        opened(c, "lesson=0&step=3").scene() for c in (published_course(tmp_path), course)
    )
    assert there["losses"][-1] == pytest.approx(here["losses"][-1])


def elements(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


@pytest.mark.parametrize(
    "text",
    [
        "<script>go()</script> <img src=x onerror=go()>",
        "![x](picture.png) [a](javascript:go()) [b](JaVa&#83;cript:go()) <javascript:go()>",
        '[a](data:text/html,x) [b](x "\\" onclick=\\"go()")',
        r"$\href{javascript:go()}{x} \text{<img src=x onerror=go()>} \style{color:red}{x}$",
        '```" onclick="go()\n<img src=x>\n```',
    ],
)
def test_a_courses_text_makes_no_markup_of_its_own(folder, text):
    block = 'panels = ["loss"]\nguess = "choice"\nright = "seed"'
    item = text.replace("\n", " ")
    course = one_step(folder, block, f"{text}\n### choices\n- 63997: {item}")
    lesson = opened(course).scene()["lesson"]
    for html in (lesson["text"], lesson["guess"]["result"], *lesson["guess"]["choices"]):
        for tag, attributes in elements(html):
            assert tag not in ("script", "img") and not {"onclick", "style"} & {*attributes}
            assert ":" not in attributes.get("href", "")


def test_a_column_name_in_a_quoted_verdict_stays_text(folder):
    rows = "".join(
        f"{i},{'<img src=x>' if i < 2 else 'b'},{int(i < 2 or i % 2)}\n" for i in range(12)
    )
    (folder / "exam.csv").write_text(f"a,<img src=x>,passed\n{rows}")
    edit(
        folder / "course.toml", 'target = "passed"', 'target = "passed"\nfeatures = ["<img src=x>"]'
    )
    course = one_step(folder, 'settings = "data=exam"\npanels = ["loss"]', "{verdict}")
    text = opened(course).scene()["lesson"]["text"]
    assert "img src" in text and "img" not in dict(elements(text))


@pytest.mark.parametrize(
    ("name", "value", "kind"),
    [
        ("standardize", True, "switch"),
        ("optimizer", "adam", "radio"),
        ("degree", 3, "slider"),
        ("holdout", 0.3, "slider"),
        ("threshold", 0.7, "slider"),
        ("decay", 0.1, "slider"),
        ("batch", 20, "slider"),
        ("learning_rate", 0.01, "slider"),
        ("terms", ("x1x2",), "pills"),
        ("data", "exam", "select"),
    ],
)
def test_a_step_can_control_any_setting_of_the_lab(folder, name, value, kind):
    settings = "optimizer=minibatch&learning_rate=auto&iterations=30"
    course = one_step(folder, f'settings = "{settings}"\npanels = ["loss"]\ncontrols = ["{name}"]')
    controller = opened(course)
    assert control(controller, name).kind == kind and not control(controller, name).disabled
    assert controller.act({"type": "set", "name": name, "value": value}) == ""
    again = opened(course, link.encode(controller.query()))
    assert control(again, name).value == value and again.scene()["steps"][-1] == 30


def test_the_route_is_followed_in_its_own_order_and_kept_in_the_link():
    course, seen = checked_course(FORMAT_1), []
    controller = opened(course, "route=true")
    while True:
        lesson = controller.scene()["lesson"]
        seen.append((lesson["at"], lesson["route"]["position"], lesson["route"]["followed"]))
        if not lesson["route"]["next"]:
            break
        controller.act({"type": "go", "to": [*lesson["route"]["next"], 1]})
        controller = opened(course, link.encode(controller.query()))
    stops = [(1, 2), (0, 1), (0, 3)]
    assert seen == [(at, f"Route: {i} of 3", True) for i, at in enumerate(stops, 1)]
    aside = opened(course, "lesson=0&step=2&route=true").scene()["lesson"]["route"]
    assert (aside["position"], aside["next"], aside["entrance"]) == (
        "Off the route",
        (0, 3),
        (1, 2),
    )


@pytest.mark.parametrize(
    ("query", "at"), [("", (0, 1)), ("lang=ru", (0, 1)), ("step=2", (1, 2)), ("lesson=5", (5, 1))]
)
def test_released_links_keep_their_meaning(query, at):
    assert opened(built_in(), query).lessons.place.step.number == at


def test_the_offer_finds_its_lesson_by_name(folder):
    assert opened(checked_course(folder), page="lab").scene()["offer"]["href"] == ""
    edit(folder / "course.toml", '["exam", 4]', '["exam", 4, 5]')
    assert "lesson=3&" in opened(checked_course(folder), page="lab").scene()["offer"]["href"]


@pytest.mark.parametrize(
    ("panels", "view"),
    [('"boundary"', "run"), ('"boundary", "length"', "growth"), ('"by_start", "loss"', "many")],
)
def test_a_step_opens_in_the_view_that_has_its_panels_with_its_pins(folder, panels, view):
    course = one_step(folder, f'panels = [{panels}]\npins = ["learning_rate=0.01"]')
    lab = Lab()
    lab.open(link.decode(opened(course).scene()["lesson"]["lab"][3:])[:-1])
    assert lab.display.view == view and [pin.learning_rate for pin in lab.pins] == [0.01]


@pytest.mark.parametrize("query", ["lesson=1", "lesson=5&step=3", "lesson=7"])
def test_a_step_that_is_no_run_of_the_lab_does_not_lead_there(query):
    assert "lab" not in opened(built_in(), query).scene()["lesson"]
