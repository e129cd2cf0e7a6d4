"""The player alone, with a source that answers late and out of order, on a simulated clock."""

import pytest

from course_lib.explorer.layout import asset

# Moves a slider of 0..999 by `stride` in each screen frame, and lists [value, value shown].
SWEEP = """({ stride, seed }) => { window.result = (async () => {
    const random = () => (seed = seed * 16807 % 2147483647) / 2147483647;
    const pause = ms => new Promise(done => setTimeout(done, ms));
    const add = () => document.body.appendChild(document.createElement('div'));
    let value = stride > 0 ? 0 : 999;
    const drawn = [], seen = [], readout = add(), same = x => x;
    const control = {
        get: () => value, place: same, value: same,
        step: (from, by) => from + by >= 0 && from + by < 1000 ? from + by : undefined,
    };
    const source = {
        ahead: true,
        window: () => 8,
        async fetch([x]) {
            drawn.push(performance.now());
            await pause(40 * random());
            return { text: `${x}`, bytes: 1, decode: async () => [] };
        },
    };
    const player = createPlayer({ stage: add(), readout, controls: [control], source });
    player.start({ text: `${value}`, bytes: 1, decode: async () => [] }, [value]);
    for (let move = 0; move < 60; move++) {
        value += stride + Math.round(2 * random() - 1);
        player.update();
        await new Promise(requestAnimationFrame);
        seen.push([value, +readout.textContent]);
    }
    const count = drawn.length, batches = new Set(drawn).size;
    await pause(200);
    return { seen, count, batches, last: +readout.textContent };
})() }"""


@pytest.mark.parametrize(("stride", "seed"), [(2, 1), (7, 2), (-7, 3), (12, 4)])
def test_a_sweep_shows_only_passed_values_and_ends_at_the_hand(browser, stride, seed):
    page = browser.new_page()
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.add_script_tag(content=asset("player.js"))
    page.evaluate(SWEEP, {"stride": stride, "seed": seed})
    page.clock.run_for(2000)
    result = page.evaluate("result")
    shown = [stride * picture for _, picture in result["seen"]]
    assert shown == sorted(shown), "a picture never goes back"
    assert all(stride * picture <= stride * hand for hand, picture in result["seen"])
    assert len(set(shown)) >= 50
    assert result["last"] == result["seen"][-1][0]
    assert result["count"] < 140, "about one frame a move, not one for each value on the way"
    assert result["batches"] < 30, "requests go together, since each message costs JupyterLab time"
