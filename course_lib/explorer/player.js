// Shows the frame for the controls' values, and asks for its neighbours ahead of the hand.
// The notebook, the decks and the book share it. It knows no mathematics: frames come from `source`.
//
// A control has get(), set(value), and for a slider `step(value, by)`, `place(value)` and `value(place)`.
// A frame has text, handles, bytes and decode(isUrgent), which gives the images to lay over one another.
// source.fetch(key) gives a frame for a list of the controls' values, source.window(isSweep) says how
// many may be under way at once, and source.ahead whether values that nobody chose may be asked for.

const BYTES_HELD = 32e6;  // encoded; only the figure that was touched last holds any
const DECODED = 7;        // 3 MB each
const REACH = 40;         // steps to either side, or moves ahead in a sweep
const STILL = 80;         // ms without a move that end a sweep

function createPlayer({ stage, readout, controls, source, onChange = () => {} }) {
  const canvas = stage.appendChild(Object.assign(document.createElement('canvas'), { ariaHidden: true }));
  const pen = canvas.getContext('2d', { alpha: false });
  const frames = new Map(), decoded = new Map(), asked = new Map(), rings = [];
  const now = () => controls.map(control => control.get()), name = JSON.stringify;
  const isMissing = one => !frames.has(name(one)) && !asked.has(name(one));
  let key = now(), turn = 0, shownTurn = -1, shown = null, latest = key;
  let held = -1, stride = 1, setting = false, playing = -1, watchdog, planned;
  let speed = 0, stillness = null;  // steps a move, or 0 unless the hand is sweeping along a slider

  // The key so many steps along the held control, in a list; or none beyond its ends.
  function at(by) {
    const value = controls[held]?.step?.(key[held], by);
    return value === undefined ? [] : [key.with(held, value)];
  }

  function aroundTheHand() {
    const forward = Math.sign(stride), far = controls[held].place ? REACH : 2;
    const next = [stride, forward, -forward, 2 * stride, 2 * forward, 3 * stride, -2 * forward, 3 * forward];
    const beyond = Array.from({ length: far }, (_, i) => [(i + 1) * forward, -(i + 1) * forward]).flat();
    return [...new Set([...next.slice(0, far > 2 ? 8 : 3), ...beyond])].flatMap(at);
  }

  // Nobody knows which values a quick hand will hit, so one frame for each of its moves is enough.
  // It waits until half of the reach is used up, or each move would send a request of its own.
  function alongTheSweep() {
    const spacing = Math.round(speed), keys = [];
    for (let i = 1 - spacing, last = -spacing; i <= REACH * spacing / (keys.length ? 1 : 2); i++) {
      const [one] = at(i * Math.sign(stride));
      if (!one || (isMissing(one) && i - last < spacing)) continue;
      if (isMissing(one)) keys.push(one);
      last = i;
    }
    return keys;
  }

  function work() {
    const id = name(key), ahead = !source.ahead || held < 0 ? [] : speed ? alongTheSweep() : aroundTheHand();
    const soon = (speed ? at(stride) : ahead.slice(0, 3)).map(one => name(one));
    for (const [old, layers] of decoded) if (old !== id && !soon.includes(old) && decoded.size > DECODED) release(old, layers);
    if (!speed && !frames.has(id)) {
      // The wanted frame has a place of its own, and nothing is asked for ahead while it is missing.
      const wanted = [...asked.values()].filter(request => request.wantedAt >= 0);
      if (!asked.has(id) && wanted.length <= source.window(false)) ask(key, id, turn);
      return;
    }
    for (const next of soon) if (frames.has(next)) decode(next, frames.get(next), speed > 0);
    // In a sweep, wait until there is room for several requests at once.
    const most = source.window(speed > 0), room = speed && asked.size > most / 2 ? 0 : most - asked.size;
    for (const one of ahead.filter(isMissing).slice(0, Math.max(0, room))) ask(one, name(one), name(one) === id ? turn : -1);
  }

  // In a sweep, the last value that the hand has passed stands in for one that is not drawn yet.
  function showPassed() {
    const { place } = controls[held], behind = place(latest[held]) - place(key[held]);
    for (let i = 1; i < Math.abs(behind); i++) {
      const id = name(at(i * Math.sign(behind))[0]);
      if (frames.has(id)) return show(id, frames.get(id), turn - 0.5);  // the exact frame may still replace it
    }
  }

  async function ask(one, id, wantedAt) {
    const request = { wantedAt, since: performance.now() };
    asked.set(id, request);
    const frame = await source.fetch(one);
    if (asked.get(id) !== request) return;
    asked.delete(id);
    if (source.ahead || id === name(key)) hold(id, frame);
    // A frame that the hand has passed is still better than an older one.
    if (request.wantedAt >= 0) await show(id, frame, request.wantedAt);
    else if (speed && !frames.has(name(key))) showPassed();
    id === name(key) ? workAfterPainting() : work();
  }

  function workAfterPainting() {
    planned ||= requestAnimationFrame(() => setTimeout(() => { planned = 0; work(); }));
  }

  function hold(id, frame) {
    frames.delete(id);
    frames.set(id, frame);
    let bytes = 0;
    for (const [old, { bytes: own }] of [...frames].reverse()) {
      if ((bytes += own) > BYTES_HELD && old !== name(key)) frames.delete(old);
    }
  }

  function decode(id, frame, isUrgent) {
    if (!decoded.has(id)) decoded.set(id, frame.decode(isUrgent));
    return decoded.get(id);
  }

  function release(id, layers) {
    decoded.delete(id);
    layers.then(bitmaps => setTimeout(() => bitmaps.at(-1)?.close()));
  }

  async function show(id, frame, wantedAt) {
    if (wantedAt > shownTurn) latest = JSON.parse(id);
    const layers = await (source.ahead ? decode(id, frame, true) : frame.decode());
    if (wantedAt <= shownTurn) return;
    [shownTurn, shown] = [wantedAt, frame];
    if (layers.length && (canvas.width !== layers[0].width || canvas.height !== layers[0].height)) {
      Object.assign(canvas, { width: layers[0].width, height: layers[0].height });
    }
    for (const layer of layers) pen.drawImage(layer, 0, 0);
    if (readout.textContent !== frame.text) readout.textContent = frame.text;
    stage.classList.toggle('course-failed', !layers.length);
    stage.dataset.shown = id;
    placeRings();
    if (wantedAt < turn) return;
    clearTimeout(watchdog);
    stage.classList.remove('course-waiting');
    if (playing >= 0) setTimeout(() => wantedAt === turn && advance(), controls[playing].pause);
  }

  function update(again = false) {
    const before = key, next = now();
    if (setting || (name(next) === name(before) && !again)) return;
    key = next;
    const id = name(key), changed = key.flatMap((value, c) => name(value) === name(before[c]) ? [] : [c]);
    const isSweep = stillness && source.ahead && changed.length === 1 && changed[0] === held && controls[held].place;
    if (changed.length === 1) {
      held = changed[0];
      stride = controls[held].place?.(key[held]) - controls[held].place?.(before[held]) || 1;
      if (Math.abs(stride) > REACH) stride = Math.sign(stride);
    }
    speed = isSweep ? 0.7 * (speed || Math.abs(stride)) + 0.3 * Math.abs(stride) : 0;
    clearTimeout(stillness);
    stillness = setTimeout(() => { [stillness, speed] = [null, 0]; work(); }, STILL);
    turn++;
    onChange(key);
    if (!source.ahead && !again) frames.clear();
    // A request that was lost with a connection must not block the next ones for ever.
    for (const [old, { since }] of asked) if (performance.now() - since > 5000) asked.delete(old);
    clearTimeout(watchdog);
    watchdog = setTimeout(() => stage.classList.add('course-waiting'), 1000);
    if (asked.has(id)) asked.get(id).wantedAt = turn;
    if (speed && !frames.has(id)) showPassed();
    if (!frames.has(id)) return work();
    show(id, frames.get(id), turn);
    workAfterPainting();
  }

  // Sets several controls as one change, so that no state between is drawn.
  function go(values) {
    setting = true;
    values.forEach((value, c) => name(value) === name(controls[c].get()) || controls[c].set(value));
    setting = false;
    update();
  }

  function touch(control = held) {
    if (stage !== window.coursePlayer?.stage) {
      window.coursePlayer?.rest();
      window.coursePlayer = player;
    }
    if (control !== held) [held, speed] = [control, 0];
    work();
  }

  function rest() {
    play(-1);
    [held, speed] = [-1, 0];
    for (const id of frames.keys()) if (id !== name(key)) frames.delete(id);
    for (const [id, layers] of decoded) release(id, layers);
  }

  function play(control) {
    controls[playing]?.onPlay(false);
    playing = playing === control ? -1 : control;
    if (playing < 0) return;
    controls[playing].onPlay(true);
    const atEnd = controls[playing].step(key[playing], 1) === undefined;
    atEnd ? go(key.with(playing, controls[playing].value(0))) : advance();
  }

  function advance() {
    if (playing < 0) return;
    const value = controls[playing].step(key[playing], controls[playing].leap ?? 1)
      ?? controls[playing].step(key[playing], 1);
    value === undefined ? play(-1) : go(key.with(playing, value));
  }

  function placeRings() {
    const handles = shown.handles ?? [];
    while (rings.length < handles.length) {
      rings.push(stage.appendChild(Object.assign(document.createElement('div'), { className: 'course-handle' })));
      grab(rings.length - 1);
    }
    rings.forEach((ring, h) => {
      ring.hidden = !handles[h]?.tracks.length;
      if (ring.hidden) return;
      const [x, y] = handles[h].at;
      Object.assign(ring.style, { left: `${x / 10}%`, top: `${y / 10 * canvas.width / canvas.height}%` });
    });
  }

  // A track lists where each position of one slider would put the handle. The nearest wins.
  function grab(h) {
    const ring = rings[h];
    ring.onpointerenter = () => shown.handles[h] && touch(shown.handles[h].tracks[0].control);
    ring.onpointerdown = event => {
      event.preventDefault();
      play(-1);
      ring.setPointerCapture(event.pointerId);
      const { tracks } = shown.handles[h];  // those of this moment: later ones would chase the hand
      ring.onpointermove = ({ clientX, clientY }) => {
        const { left, top, width } = canvas.getBoundingClientRect(), values = now();
        const [x, y] = [clientX - left, clientY - top].map(pixels => 1000 * pixels / width);
        for (const { control, points } of tracks) {
          const distances = points.map(point => Math.hypot(point[0] - x, point[1] - y));
          const least = Math.min(...distances);
          if (!(distances[controls[control].place(values[control])] <= least)) {
            values[control] = controls[control].value(distances.indexOf(least));
          }
        }
        go(values);
      };
    };
    ring.onlostpointercapture = () => ring.onpointermove = null;
  }

  // Forgets every frame. `frame`, if given, is the one for the values `its`.
  function start(frame, its) {
    rest();
    frames.clear();
    asked.clear();
    if (frame) {
      frames.set(name(its), frame);
      if (name(its) !== name(now())) show(name(its), frame, ++turn);
    }
    update(true);
  }

  const player = { stage, update: () => update(), go, touch, rest, play, start };
  return player;
}
