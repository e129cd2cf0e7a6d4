"""From key press to new picture, in Chromium on a dense screen.

`--peers` stops after the binomial figure; lesson numbers limit the rest.
"""

import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from benchmarks import peers
from benchmarks.book import time_book
from benchmarks.slow_link import slow_link
from benchmarks.timing import header, row, start_stopwatch
from course_tools.deck.slides import slides_of
from course_tools.notebooks.notebook import KERNEL
from course_tools.notebooks.source import read_lessons
from tests.browser.driver import (
    chromium,
    open_deck,
    open_page,
    run_all,
    scroll_to,
    serving,
    wait_for_figures,
)

YARDSTICKS = ["bqplot", "`interact`"]
# Waits inside the page, since polling from here would take a core from the kernel. A step that
# leaves the picture as it was gives no lap.
SETTLE = """async before => {
    const pause = ms => new Promise(done => setTimeout(done, ms));
    for (let i = 0; i < 16 && laps.length === before; i++) await pause(50);
    await pause(120 + 17 * Math.random());
}"""
# From inside the page, since Playwright's mouse waits for each move and manages 30 a second.
SWEEP = """async ([handle, xs, y]) => {
    const box = handle.closest('.widget-hslider').querySelector('.widget-readout');
    let pictures = 0, moves = 0, seen = lastPicture, value = box.textContent;
    const start = performance.now();
    for (const x of xs) {
        await new Promise(requestAnimationFrame);
        pictures += seen !== (seen = lastPicture);
        const at = { clientX: x, clientY: y, buttons: 1, bubbles: true };
        document.body.dispatchEvent(new MouseEvent('mousemove', at));
        moves += value !== (value = box.textContent);
    }
    const end = performance.now();
    return [1000 * pictures / (end - start), moves / xs.length, end];
}"""
DENSE = {"device_scale_factor": 2}


def press(page: Any, handle: Any, presses: int, forget: bool = False) -> list[float]:
    """Milliseconds for each of some steps towards the farther end, so that no value repeats.

    The first comes 0.3 s after the slider got the focus. `forget` drops the frames drawn ahead.
    """
    low, now, high = (float(handle.get_attribute(f"aria-value{x}")) for x in ("min", "now", "max"))
    key, end = ("ArrowRight", high) if high - now >= now - low else ("ArrowLeft", low)
    handle.focus()
    page.wait_for_timeout(300)
    page.evaluate("laps.length = 0")
    for _ in range(presses):
        if float(handle.get_attribute("aria-valuenow")) == end:
            break
        if forget:
            page.evaluate("coursePlayer.rest()")
            page.wait_for_timeout(700)
            page.evaluate("coursePlayer.rest()")  # and those that were under way
        before = page.evaluate("laps.length")
        page.keyboard.press(key)
        page.evaluate(SETTLE, before)
    return page.evaluate("laps")


def drag(page: Any, figure: Any, number: int = 0) -> tuple[float, float] | None:
    """Pictures a second while the hand crosses a slider in 95 screen frames, turning at its ends,
    and the lag at the end. None if the slider has too few steps to change in nearly every frame."""
    figure.get_by_role("button", name="Reset").click()
    page.evaluate("window.coursePlayer?.rest()")
    handle, base = (figure.locator(f".noUi-{part}").nth(number) for part in ("handle", "base"))
    handle.hover()
    page.wait_for_timeout(300)
    box, track = handle.bounding_box(), base.bounding_box()
    start = (box["x"] + box["width"] / 2 - track["x"]) / track["width"]
    xs = [track["x"] + track["width"] * (1 - abs((start + i / 95) % 2 - 1)) for i in range(1, 141)]
    page.mouse.down()
    y = box["y"] + box["height"] / 2
    rate, moving, end = page.evaluate(SWEEP, [handle.element_handle(), xs, y])
    page.mouse.up()
    page.wait_for_timeout(1000)
    return (rate, max(0, page.evaluate("lastPicture") - end)) if moving > 0.9 else None


def open_notebook(browser: Any, address: str, name: str, workspace: str = "") -> Any:
    alone = address.replace("/lab/tree/00_start", f"/doc/workspaces/{name}{workspace}/tree/{name}")
    page = open_page(browser, alone, **DENSE)
    run_all(page)
    page.wait_for_timeout(2000)
    start_stopwatch(page)
    return page


def rivals(browser: Any, address: str, folder: Path) -> dict[str, float]:
    pages = {}
    for index, (name, code) in enumerate(peers.RIVALS.items()):
        cells = [new_code_cell(peers.SETUP + peers.SAME_FIGURE), new_code_cell(code)]
        nbformat.write(new_notebook(cells=cells, metadata=KERNEL), folder / f"rival{index}.ipynb")
        page = pages[name] = open_notebook(browser, address, f"rival{index}")
        page.locator(".jp-OutputArea:has(.noUi-handle)").first.scroll_into_view_if_needed()

    laps: dict[str, list[float]] = {name: [] for name in pages}
    for _ in range(2):
        for name, page in pages.items():
            laps[name] += press(page, page.locator(".noUi-handle").first, 13)[1:]
    times = {name: median(own) for name, own in laps.items()}
    ours = pages["ours"].locator(".noUi-handle").first
    times["ours, a frame not yet drawn"] = median(press(pages["ours"], ours, 13, forget=True))
    figure = pages["ours"].locator(".course-figure")
    rates, lags = zip(*(drag(pages["ours"], figure) for _ in range(5)), strict=True)
    for page in pages.values():
        page.close()
    with slow_link(address, 0.1) as far:
        for name in ("ours", "bqplot"):
            page = open_notebook(browser, far, f"rival{list(pages).index(name)}", workspace="far")
            laps[name] = press(page, page.locator(".noUi-handle").first, 25)
            times[f"{name}, 100 ms away"] = median(laps[name])
            page.close()
    times["our static book"] = time_book(browser, folder.parent)
    header("binomial figure", "median ms", "times ours")
    for name, taken in times.items():
        row(name, taken, taken / times["ours"])

    print(f"\nA drag shows {median(rates):.0f} pictures a second (least of five: {min(rates):.0f})")
    print(f"and ends {median(lags):.0f} ms after the hand (longest: {max(lags):.0f} ms).")
    return times


@dataclass
class Timings:
    """By slider: milliseconds for a key press, and pictures a second in a drag."""

    presses: dict[str, float] = field(default_factory=dict)
    drags: dict[str, float] = field(default_factory=dict)

    def add_figure(self, page: Any, figure: Any, name: str) -> None:
        for number, slider in enumerate(figure.locator(".widget-hslider").all()):
            label = f"{name}: {slider.locator('.widget-label').inner_text()}"
            if laps := press(page, slider.locator(".noUi-handle"), 7):
                self.presses[label] = median(laps)
            if dragged := drag(page, figure, number):
                self.drags[label] = dragged[0]
            figure.get_by_role("button", name="Reset").click()
            page.wait_for_timeout(250)


def in_jupyterlab(browser: Any, address: str, lesson: Any, timings: Timings) -> None:
    page = open_notebook(browser, address, lesson.name)
    for cell in (cell for cell in lesson.cells if cell.figure()):
        figure = page.locator(".jp-CodeCell", has_text=cell.text["en"]).locator(".course-figure")
        scroll_to(page, figure)
        page.wait_for_timeout(500)
        timings.add_figure(page, figure, cell.figure()[1])
    page.close()


def in_the_deck(browser: Any, scratch: Path, lesson: Any, timings: Timings) -> None:
    with serving("present", lesson.name, "--port", 0, scratch=scratch) as (address, _):
        page = open_deck(browser, address, **DENSE)
        start_stopwatch(page)
        for number, slide in enumerate(slides_of(lesson), start=2):
            for name in (cell.figure()[1] for cell in slide.cells if cell.figure()):
                page.evaluate(f"location.hash = '#{number}.9'")
                page.wait_for_timeout(200)
                timings.add_figure(page, page.locator(".cell.on .course-figure"), name)
        page.close()


def opening(browser: Any, scratch: Path) -> None:
    start = time.perf_counter()
    with serving("present", "--port", 0, scratch=scratch) as (address, _):
        page = open_page(browser, address)
        page.wait_for_selector(".cell.on h1")
        first = time.perf_counter() - start
        wait_for_figures(page)
        print(f"\n`course present`: the first slide in {first:.1f} s, ", end="")
        print(f"every figure in {time.perf_counter() - start:.1f} s.")
        page.close()


def median_and_worst(values: dict[str, float], pick: Any) -> dict[str, float]:
    worst = pick(values, key=values.get)
    return {f"median of {len(values)}": median(values.values()), f"worst ({worst})": values[worst]}


def summarise(places: dict[str, Timings], rivals: dict[str, float]) -> None:
    header("where", "slider", "ms", *(f"times faster than {name}" for name in YARDSTICKS))
    for where, timings in places.items():
        for which, taken in median_and_worst(timings.presses, max).items():
            row(where, which, taken, *(rivals[name] / taken for name in YARDSTICKS))
    header("where", "slider", "pictures a second")
    for where, timings in places.items():
        for which, rate in median_and_worst(timings.drags, min).items() if timings.drags else []:
            row(where, which, rate)


def main(arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as temporary, chromium() as browser:
        scratch = Path(temporary)
        with serving("--port", 0, scratch=scratch) as (address, _):
            times = rivals(browser, address, scratch / "my-course")
        opening(browser, scratch)
        if "--peers" in arguments:
            return
        lab, deck = Timings(), Timings()
        for lesson in filter(slides_of, read_lessons(*arguments)):
            with serving("--port", 0, scratch=scratch) as (address, _):
                in_jupyterlab(browser, address, lesson, lab)
            in_the_deck(browser, scratch, lesson, deck)
        summarise({"JupyterLab": lab, "deck": deck}, times)


if __name__ == "__main__":
    main(sys.argv[1:])
