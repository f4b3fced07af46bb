import string
import tomllib
from collections import Counter

import pytest

from lrviz.content import FOLDER, _flattened, language, languages
from lrviz.errors import InputError

english = language("en")


def names(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@pytest.mark.parametrize("code", languages()[1:])
def test_no_translation_is_missing(code):
    texts = language(code).texts
    assert texts.keys() == english.texts.keys()
    assert [k for k, text in texts.items() if names(text) != names(english.texts[k])] == []
    assert [k for k, text in texts.items() if text == english.texts[k] and " the " in text] == []


def test_a_language_is_a_folder_of_content():
    folders = {file.parent.name for file in FOLDER.glob("*/*.toml") if file.parent.name != "course"}
    assert languages()[0] == "en" and "ru" in languages() and sorted(languages()) == sorted(folders)
    assert {file.suffix for code in languages() for file in (FOLDER / code).iterdir()} == {".toml"}


@pytest.mark.parametrize("code", languages())
def test_no_text_is_defined_in_two_files(code):
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in (FOLDER / code).iterdir())
    keys = Counter(key for table in tables for key, _ in _flattened(table))
    assert keys.keys() == language(code).texts.keys()
    assert [key for key, count in keys.items() if count > 1] == []


def test_russian_numbers_and_plurals():
    say = language("ru")
    counted = [say("differs.iterations", value=n) for n in (1, 3, 11, 21, 1000)]
    assert counted == ["1 шаг", "3 шага", "11 шагов", "21 шаг", "1\xa0000 шагов"]
    assert say.format_field((-0.5, 14.042), "2f") == "(−0,50; 14,04)"


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("number", [0.005, -2.5, 1_000_000, 2.5e-8])
def test_a_sliders_text_reads_back(code, number):
    say = language(code)
    assert float(say.plain(say.format_field(number, "exact"))) == number


def test_an_error_can_be_told_in_any_language():
    error = InputError("unknown", name="{x}")
    assert str(error) == "There is no setting called “{x}”."
    assert "«{x}»" in error.message_in(language("ru"))
