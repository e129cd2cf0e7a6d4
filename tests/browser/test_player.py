"""The player in JupyterLab, on a notebook of small figures that report what they were asked."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from course_lib._outputs import WIDGET_VIEW
from course_tools.notebooks.notebook import KERNEL
from tests.browser.driver import (
    open_page,
    run_all,
    scroll_to,
    serving,
    step_slider,
    wait_for_kernel,
)

FIGURES = """\
from course_lib import explore
from course_lib.explorer import Choice, Handle, Seed, Slider, Steps

def log(name, value):
    with open(f"{name}.log", "a") as file:
        print(value, file=file)

def axes(ax):
    ax.set(xlim=(0, 1), ylim=(0, 10))

def dot(ax, x, y, n, kind, seed):
    log("dot", x)
    ax.plot(x, y, "o")
    return f"<b>x={x} y={y} n={n} {kind} seed={seed} {1 / (y - 1):.0f}"

def plain(ax, a, b):
    log("plain", (a, b))
    return f"a={a} b={b}"

live = explore(
    dot, axes=axes, x=Slider("x", 0, 1, 0.2, 0.05), y=Slider("y", 0, 10, 5, play=True),
    n=Steps("n", [10, 40, 160, 640], 40), kind=Choice("kind", {"one": "one", "two": "two"}),
    seed=Seed(), handles=[Handle(lambda x, y: (x, y), "x", "y")],
)"""
PLAIN = 'explore(plain, a=(0, 10), b=(0, 10), presets={"both": {"a": 1, "b": 9}})'
SLEEP = "import time; time.sleep(3)"

# Delivers the kernel's frames late and out of order.
SHUFFLE = """() => {
    const decode = createImageBitmap;
    window.createImageBitmap = async blob => {
        await new Promise(done => setTimeout(done, 150 * Math.random()));
        return decode(blob);
    };
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("player")
    with serving("--port", 0, scratch=scratch) as (address, _):
        yield address, scratch / "my-course"


@pytest.fixture
def notebook(server, request):
    address, folder = server
    name = request.node.name
    (folder / name).mkdir()
    cells = [new_code_cell(code) for code in (FIGURES, "live")]
    cells += [new_markdown_cell("text\n\n" * 12), new_code_cell(PLAIN)]
    path = folder / name / "figures.ipynb"
    nbformat.write(new_notebook(cells=cells, metadata=KERNEL), path)
    return address.replace(
        "/lab/tree/00_start", f"/doc/workspaces/{name}/tree/{name}/figures"
    ), path


@pytest.fixture
def page(browser, notebook):
    page = open_page(browser, notebook[0], has_touch=True)
    run_all(page)
    return page


def figure_of(page, cell):
    figure = page.locator(".jp-CodeCell", has_text=cell).last.locator(".course-figure")
    expect(scroll_to(page, figure).locator(".course-stage[data-shown]")).to_be_visible()
    return figure, figure.get_by_role("status")


def logged(notebook, name):
    return notebook[1].with_name(f"{name}.log").read_text().splitlines()


def type_into(figure, slider, text):
    figure.locator(".widget-readout").nth(slider).click()
    figure.page.keyboard.type(f"{text}\n")


def test_keys_boxes_buttons_and_errors(page, notebook):
    figure, readout = figure_of(page, "live")
    expect(readout).to_contain_text("<b>x=0.2 y=5 n=40 one seed=0")
    assert logged(notebook, "dot") == ["0.2"], "an untouched figure draws nothing ahead"
    for slider, text, said, in_box in [
        (2, "160", "n=160", "160"),
        (2, "500", "n=640", "640"),
        (0, "0,5", "x=0.5 ", "0.50"),
        (0, "nonsense", "x=0.5 ", "0.50"),
        (0, "7", "x=1.0 ", "1.00"),
    ]:
        type_into(figure, slider, text)
        expect(readout).to_contain_text(said)
        expect(figure.locator(".widget-readout").nth(slider)).to_have_text(in_box)
    figure.get_by_role("combobox").select_option("two")
    figure.get_by_role("button", name="Draw again").click()
    expect(readout).to_contain_text("two seed=1")
    type_into(figure, 1, "1")
    expect(readout).to_contain_text("ZeroDivisionError")
    figure.get_by_role("button", name="Reset").click()
    expect(readout).to_contain_text("x=0.2 y=5 n=40 one seed=0")
    expect(figure.locator(".widget-readout")).to_have_text(["0.20", "5", "40"])

    menu, button = figure.get_by_role("combobox"), figure.get_by_role("button", name="Reset")
    assert menu.bounding_box()["height"] == button.bounding_box()["height"]
    assert len({label.bounding_box()["y"] for label in figure.locator("label").all()}) == 1

    page.evaluate(SHUFFLE)
    handle = figure.locator(".noUi-handle").first
    for key in ["ArrowRight"] * 14 + ["ArrowLeft"] * 5:
        handle.press(key)
    page.wait_for_timeout(600)
    expect(readout).to_contain_text("x=0.65 ")


def test_a_busy_kernel_does_not_move_a_slider_back(page):
    figure, readout = figure_of(page, "live")
    page.locator(".jp-CodeCell .cm-content", has_text="explore(plain").fill(SLEEP)
    page.keyboard.press("Control+Enter")
    handle = scroll_to(page, figure).locator(".noUi-handle").first
    handle.press("ArrowRight")
    page.wait_for_timeout(500)  # this value is sent, and waits behind the cell
    for key in ["ArrowRight"] * 4 + ["ArrowLeft", "ArrowRight"] * 30:
        page.keyboard.press(key, delay=60)
    expect(readout).to_contain_text("x=0.45 ", timeout=5000)


def test_a_browser_without_an_image_decoder(page):
    page.evaluate("delete window.ImageDecoder")
    figure, readout = figure_of(page, "live")
    step_slider(figure)
    expect(readout).to_contain_text("x=0.25 ")


def test_dragging_playing_and_a_plain_figure(page, notebook):
    figure, readout = figure_of(page, "live")
    stage = figure.locator(".course-stage").bounding_box()
    figure.locator(".course-handle").hover()
    page.mouse.down()
    page.mouse.move(stage["x"] + stage["width"], stage["y"], steps=5)
    page.mouse.up()
    expect(readout).to_contain_text("x=1.0 y=10")
    expect(figure.locator(".widget-readout")).to_have_text(["1.00", "10", "40"])
    type_into(figure, 1, "7")
    figure.locator(".course-play").click()
    expect(readout).to_contain_text("y=8")
    expect(readout).to_contain_text("y=10")
    expect(figure.locator(".course-play")).to_have_attribute("aria-pressed", "false")

    figure, readout = figure_of(page, "explore(plain")
    figure.locator(".noUi-handle").first.press("ArrowRight")
    expect(readout).to_have_text("a=6 b=5")
    figure.get_by_role("button", name="both").click()
    expect(readout).to_have_text("a=1 b=9")
    page.wait_for_timeout(800)
    assert logged(notebook, "plain") == ["(5, 5)", "(6, 5)", "(1, 9)"]


def test_a_saved_notebook_shows_what_was_on_the_screen(page, notebook):
    figure, readout = figure_of(page, "live")
    expect(page.locator(".jp-RenderedImage img").first).to_be_hidden()
    pictures = []
    for x in ("0.8", "0.35"):
        type_into(figure, 0, x)
        expect(readout).to_contain_text(f"x={x} ")
        with page.expect_response(lambda reply: "checkpoints" in reply.url):
            page.keyboard.press("Control+s")  # at once, before the hand has rested
        picture, text = json.loads(notebook[1].read_bytes())["cells"][1]["outputs"]
        assert f"x={x} " in "".join(text["data"]["text/plain"])
        pictures.append(picture["data"]["image/png"])
    assert pictures[0] != pictures[1]
    assert WIDGET_VIEW not in notebook[1].read_text(encoding="utf-8")
    page.reload()
    expect(scroll_to(page, page.get_by_text("x: 0.35 · y: 5 · n: 40 · kind: one"))).to_be_visible()
    expect(page.locator(".jp-RenderedImage img").first).to_be_visible()


def test_the_controls_stay_in_sight_on_a_small_screen(browser, notebook):
    page = open_page(browser, notebook[0], 1366, 640)
    wait_for_kernel(page)
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-InputPrompt").first).to_have_text("[1]:")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".course-stage[data-shown]")).to_be_visible()
    page.wait_for_timeout(1000)
    expect(page.locator(".course-controls")).to_be_in_viewport(ratio=0.95)
