import csv
import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

RUN_COLOUR = (122, 44, 155)


def run_pixels(image):
    """Where the run's own colour is, in the decision boundary's part of a slide."""
    pixels = np.asarray(image.convert("RGB").resize((1024, 576))).astype(int)[90:460, 60:336]
    return np.abs(pixels - RUN_COLOUR).sum(axis=2) < 70


def assert_the_boundary_swings(frames):
    first, last = run_pixels(frames[0]), run_pixels(frames[-1])
    assert min(first.sum(), last.sum()) > 150
    assert (first & last).sum() < first.sum() / 5
    # At the end it runs from the top left to the bottom right.
    assert np.corrcoef(np.nonzero(last))[0, 1] > 0.95
    assert len({run_pixels(frame).sum() for frame in frames}) > 5


def test_the_page_plays_from_disk_with_its_pins_and_language(visit, open_url, tmp_path):
    lab = visit("?lang=ru&separation=1&pin=separation%3D2")
    lab.export("page").save_as(path := tmp_path / "run.html")
    assert path.stat().st_size <= 5_500_000
    tab = open_url(path.as_uri(), offline=True).settled()
    assert tab.weights == lab.weights
    expect(tab.stage).to_contain_text("A: сдвиг 2")
    expect(tab.stage.get_by_role("status")).to_contain_text(
        lab.stage.locator("strong").inner_text()
    )
    x, y = tab.place("trajectory", *tab.weights[1:])
    tab.page.mouse.move(x + 1, y)
    tab.page.mouse.move(x, y)
    expect(tab.page.locator(".hovertext")).to_contain_text("шаг")
    tab.button("Пуск").click()
    expect(tab.stage).to_have_attribute("data-step", "0")
    assert tab.overflowing() == []


def test_the_gif_decodes_and_shows_the_animation(visit):
    with Image.open(visit().export("gif").path()) as gif:
        assert gif.format == "GIF"
        assert_the_boundary_swings([gif.seek(i) or gif.convert("RGB") for i in range(gif.n_frames)])


def test_the_still_is_of_the_step_on_show(visit):
    tab = visit()
    last = Image.open(tab.export("png").path())
    tab.page.keyboard.press("Escape")
    tab.page.keyboard.press("Home")
    first = Image.open(tab.export("png").path())
    assert first.size == (1920, 1080)
    slopes = [np.corrcoef(np.nonzero(run_pixels(image)))[0, 1] for image in (first, last)]
    assert slopes == pytest.approx([-1, 1], abs=0.05)


def test_the_numbers_are_those_on_screen(visit):
    tab = visit()
    tab.page.get_by_text("Overlapping").click()
    expect(tab.stage).to_contain_text("best fit")
    *_, last = csv.reader(io.StringIO(tab.export("steps").path().read_text("utf-8-sig")))
    assert list(map(float, last[3:])) == tab.weights
    assert len(tab.export("data").path().read_text("utf-8-sig").splitlines()) == 101
    printed = subprocess.check_output([sys.executable, tab.export("script").path()], text=True)
    final = printed.rpartition("[")[2].strip("]\n").split(",")
    assert list(map(float, final)) == pytest.approx(tab.weights)


def test_a_still_of_the_surface_has_the_camera_that_is_on_screen(visit):
    def surface_in_a_still():
        pixels = np.asarray(Image.open(tab.export("png").path()).convert("RGB")).astype(int)
        tab.page.keyboard.press("Escape")
        middle = pixels[200:850, 700:1250]
        return middle[..., 2] - middle[..., 0] > 15

    tab = visit()
    tab.button("Panels").click()
    tab.page.get_by_text("Loss surface").click()
    tab.page.keyboard.press("Escape")
    box = tab.page.locator(".lrviz-solid:not(.lrviz-behind) .lrviz-frame").bounding_box()
    before = surface_in_a_still()
    expect(tab.page.get_by_test_id("stPopoverBody")).to_have_count(0)
    expect(tab.page.locator(".lrviz-behind")).to_have_count(0)
    tab.page.wait_for_timeout(700)  # Plotly's camera ignores drags for 500 ms after a redraw
    tab.page.mouse.move(box["x"] + 100, box["y"] + 200)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + 250, box["y"] + 260, steps=5)
    tab.page.mouse.up()
    assert before.mean() > 0.1
    assert (surface_in_a_still() != before).mean() > 0.05
