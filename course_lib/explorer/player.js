// Shows the frame for the controls' values, and asks for its neighbours ahead of the hand.
// The notebook, the decks and the book share it. It knows no mathematics: frames come from `source`.
//
// A control has get(), set(value), and for a slider `step(value, by)`, `place(value)` and `value(place)`.
// A frame has text, handles, bytes and decode(), which gives the bitmaps to lay over one another.
// source.fetch(key) gives a frame for a list of the controls' values, source.window(isMoving) says how
// many may be under way at once, and source.ahead whether values that nobody chose may be asked for.

const BYTES_HELD = 32e6;  // encoded; only the figure that was touched last holds any
const DECODED = 7;        // 3 MB each
const REACH = 40;         // steps to either side

function createPlayer({ stage, readout, controls, source, onChange = () => {} }) {
  const canvas = stage.appendChild(Object.assign(document.createElement('canvas'), { ariaHidden: true }));
  const pen = canvas.getContext('2d', { alpha: false });
  const frames = new Map(), decoded = new Map(), asked = new Map(), rings = [];
  const now = () => controls.map(control => control.get()), name = JSON.stringify;
  let key = now(), turn = 0, shownTurn = -1, shown = null;
  let held = -1, stride = 1, setting = false, playing = -1, watchdog, planned, movedAt = -Infinity;
  const isMoving = () => performance.now() - movedAt < 100;

  function plan() {
    const at = (c, by) => {
      const value = controls[c]?.step?.(key[c], by);
      return value === undefined ? [] : [key.with(c, value)];
    };
    if (!source.ahead || held < 0) return [key];
    const forward = Math.sign(stride), far = controls[held].place ? REACH : 2;
    const next = [stride, forward, -forward, 2 * stride, 2 * forward, 3 * stride, -2 * forward, 3 * forward];
    const beyond = Array.from({ length: far }, (_, i) => [(i + 1) * forward, -(i + 1) * forward]).flat();
    if (isMoving()) beyond.sort((a, b) => (b * forward > 0) - (a * forward > 0));
    return [key, ...[...new Set([...next.slice(0, far > 2 ? 8 : 3), ...beyond])].flatMap(by => at(held, by))];
  }

  function work() {
    const keys = plan(), near = keys.slice(0, DECODED).map(one => name(one));
    for (const [id, layers] of decoded) if (!near.includes(id) && decoded.size > DECODED) release(id, layers);
    if (frames.has(near[0])) for (const id of near.slice(1, 4)) if (frames.has(id)) decode(id, frames.get(id));
    // Under a moving hand, wait until there is room for several requests at once.
    const most = source.window(isMoving()), room = isMoving() && asked.size > most / 2 ? 0 : most;
    for (const one of keys) {
      const id = name(one), wanted = one === key;
      if (frames.has(id) || asked.has(id)) continue;
      // The wanted frame has a place of its own, and nothing is asked for ahead while it is missing.
      if (asked.size >= (wanted ? most + 1 : room) || !(wanted || frames.has(name(key)))) break;
      ask(one, id, wanted ? turn : -1);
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

  function decode(id, frame) {
    if (!decoded.has(id)) decoded.set(id, frame.decode());
    return decoded.get(id);
  }

  function release(id, layers) {
    decoded.delete(id);
    layers.then(bitmaps => setTimeout(() => bitmaps.at(-1)?.close()));
  }

  async function show(id, frame, wantedAt) {
    const layers = await (source.ahead ? decode(id, frame) : frame.decode());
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
    if (changed.length === 1) {
      held = changed[0];
      stride = controls[held].place?.(key[held]) - controls[held].place?.(before[held]) || 1;
      if (Math.abs(stride) > REACH) stride = Math.sign(stride);
    }
    [turn, movedAt] = [turn + 1, performance.now()];
    onChange(key);
    if (!source.ahead && !again) frames.clear();
    // A request that was lost with a connection must not block the next ones for ever.
    for (const [old, { since }] of asked) if (performance.now() - since > 5000) asked.delete(old);
    clearTimeout(watchdog);
    watchdog = setTimeout(() => stage.classList.add('course-waiting'), 1000);
    if (asked.has(id)) asked.get(id).wantedAt = turn;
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
    held = control;
    work();
  }

  function rest() {
    play(-1);
    held = -1;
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
