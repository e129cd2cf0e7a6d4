// The player in a notebook or a live deck: ipywidgets are its controls, and the kernel its source.

const REST = 300;   // ms of stillness before the saved picture is renewed
const BATCH = 150;  // ms of drawing that are asked for at once in a sweep along a slider

// A Blob makes a trip through another process, but not every browser has an ImageDecoder.
// The decoder's image is ready sooner than a bitmap made from it, but the bitmap is quicker to draw.
async function decodeJpeg(data, isUrgent, type = 'image/jpeg') {
  if (!window.ImageDecoder) return createImageBitmap(new Blob([data], { type }));
  const decoder = new ImageDecoder({ data, type }), { image } = await decoder.decode();
  decoder.close();
  if (isUrgent) return Object.assign(image, { width: image.displayWidth, height: image.displayHeight });
  return createImageBitmap(image).finally(() => image.close());
}

function asFrame(picture, facts) {
  const bytes = picture?.byteLength ?? 0;
  return {
    ...JSON.parse(new TextDecoder().decode(facts)),
    bytes: bytes + 4 * facts.byteLength,
    decode: async isUrgent => bytes ? [await decodeJpeg(picture, isUrgent)] : [],
  };
}

function asControl(widget, { trait, low, step, count, decimals, slides }) {
  const tidy = value => +value.toFixed(decimals) + 0;
  const place = value => Math.round((value - low) / step), value = at => tidy(low + at * step);
  const leap = Math.ceil(count / 100);
  return {
    get: () => step ? tidy(widget.get(trait)) : widget.get(trait),
    set: to => { widget.set(trait, to); widget.save_changes(); },
    ...step && { step: (from, by) => { const at = place(from) + by; if (at >= 0 && at < count) return value(at); } },
    ...slides && { place, value, leap, pause: Math.min(400, 6000 * leap / count) },
  };
}

// A frame's request carries the values, so the kernel's widget need only hear the last of a drag.
function syncAtRest(widget) {
  let timer;
  widget.save_changes = callbacks => {
    clearTimeout(timer);
    timer = setTimeout(() => Object.getPrototypeOf(widget).save_changes.call(widget, callbacks), REST);
  };
}

function kernelSource(model) {
  const waiting = new Map(), own = Math.random();
  let sent = 0, trip = 20, cost = 10, batch = [];
  const listener = ({ id, ms }, buffers) => {
    const { done, since } = waiting.get(id) ?? {};
    if (!waiting.delete(id)) return;
    // The trip is the least of the recent waits: the others include the kernel's queue.
    if (ms) [trip, cost] = [Math.min(trip + 2, performance.now() - since - ms), 0.7 * cost + 0.3 * ms];
    done(buffers);
  };
  model.on('msg:custom', listener);
  // Requests made together share a message, since JupyterLab redraws its toolbar for each.
  const send = content => new Promise(done => {
    const id = `${own}:${sent++}`;
    waiting.set(id, { done, since: performance.now() });
    if (batch.push({ id, ...content }) === 1) queueMicrotask(() => model.send(batch.splice(0)));
  });
  return {
    ahead: model.get('ahead'),
    fetch: async key => asFrame(...await send({ draw: key })),
    store: key => send({ store: key }),
    // Enough to keep the kernel busy during one trip, so that a cell waits for little more than that.
    window: isSweep => model.get('ahead') ? Math.min(16, Math.max(1, Math.round((trip + isSweep * BATCH) / cost))) : 0,
  };
}

// Renews the saved picture when the hand rests, and at the latest before Ctrl+S saves.
function keepStored(source, opening, signal) {
  let stored = JSON.stringify(opening), current = opening, timer;
  async function store() {
    clearTimeout(timer);
    const key = current;
    if (JSON.stringify(key) === stored) return;
    stored = null;
    await source.store(key);
    if (key === current) stored = JSON.stringify(key);
  }
  addEventListener('keydown', async event => {
    if (!(event.isTrusted && (event.ctrlKey || event.metaKey) && event.key === 's')) return;
    if (JSON.stringify(current) === stored) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    await Promise.race([store(), new Promise(done => setTimeout(done, 1000))]);  // the kernel may be busy
    document.activeElement.dispatchEvent(new KeyboardEvent('keydown', event));
  }, { capture: true, signal });
  return key => { current = key; clearTimeout(timer); timer = setTimeout(store, REST); };
}

// ipywidgets reads "0,5" as 0, and a listed slider keeps any text without moving.
function readTyped(box, control, { numbers, low, step, count }) {
  const typed = Number(box.textContent.replace(/\s/g, '').replace(',', '.').replace('−', '-') || NaN);
  box.textContent = box.dataset.before;
  if (!Number.isFinite(typed)) return;
  const gaps = numbers?.map(number => Math.abs(number - typed));
  const place = gaps ? gaps.indexOf(Math.min(...gaps)) : Math.round((typed - low) / step);
  if (place >= 0 || !gaps) control.set(control.value(Math.max(0, Math.min(count - 1, place))));
}

// Shift+Enter scrolls to the next cell, which on a small screen pushes the controls out of sight.
function reveal(figure) {
  const cell = figure.closest('.jp-Cell'), view = figure.closest('.jp-WindowedPanel-outer');
  if (!view || !cell.nextElementSibling?.matches('.jp-mod-active')) return;
  const hidden = view.getBoundingClientRect().top - figure.getBoundingClientRect().top;
  if (hidden > 0) view.scrollBy(0, -hidden);
}

function wire(figure, { player, controls, specs, model, signal }) {
  const on = (type, listener) => figure.addEventListener(type, listener, { capture: true, signal });
  const numbered = (target, kind) => +(target.closest(`.course-${kind}`)?.className.match(/course-number-(\d+)/)[1] ?? -1);
  const near = ({ target }) => { const c = numbered(target, 'control'); if (c >= 0) player.touch(c); };
  on('pointerover', event => event.buttons || near(event));
  on('focusin', near);
  // A click on a slider's track would leave the arrow keys to the page.
  on('pointerup', ({ target }) => target.closest('.slider-container')?.querySelector('.noUi-handle').focus());
  on('click', ({ target }) => {
    const [preset, seed, play] = ['preset', 'seed', 'play'].map(kind => numbered(target, kind));
    if (play >= 0) {
      const button = target.closest('.course-play');
      controls[play].onPlay = playing => button.ariaPressed = playing;
      player.touch(play);
      player.play(play);
    }
    if (preset >= 0) { player.play(-1); player.go(model.get('presets')[preset]); }
    if (seed >= 0) controls[seed].set(controls[seed].get() + 1);
    if (target.closest('.course-save')) model.send([{ save: controls.map(control => control.get()) }]);
  });
  // Notebook 7 would take the arrow keys to move between cells, before a slider sees them.
  const keepArrows = ({ key, target }) =>
    figure.contains(target) && target.toggleAttribute('data-lm-suppress-shortcuts', key.startsWith('Arrow'));
  addEventListener('keydown', keepArrows, { capture: true, signal });
  const inBox = listener => event => {
    const c = numbered(event.target, 'control');
    if (c >= 0 && event.target.matches('.widget-readout')) listener(event, event.target, c);
  };
  on('focusin', inBox((event, box) => { box.dataset.before = box.textContent; getSelection().selectAllChildren(box); }));
  on('blur', inBox((event, box, c) => {
    event.stopPropagation();
    if (box.textContent !== box.dataset.before) readTyped(box, controls[c], specs[c]);
  }));
  on('keydown', inBox((event, box) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    event.stopPropagation();
    getSelection().removeAllRanges();
    box.parentElement.querySelector('.noUi-handle').focus();
  }));
}

export default {
  async render({ model, el }) {
    const specs = model.get('controls'), stop = new AbortController(), { signal } = stop;
    const widgets = await Promise.all(specs.map(spec => model.widget_manager.get_model(spec.id)));
    widgets.forEach(syncAtRest);
    const controls = widgets.map((widget, c) => asControl(widget, specs[c]));
    const add = properties => el.appendChild(Object.assign(document.createElement('div'), properties));
    const stage = add({ className: 'course-stage', role: 'img', ariaLabel: model.get('alt') });
    const readout = add({ className: 'course-readout', role: 'status' });
    const note = add({ className: 'course-saved' });
    stage.dataset.waiting = model.get('waiting');

    const source = kernelSource(model), opening = () => model.get('opening');
    const store = keepStored(source, opening().key, signal);
    const onChange = key => { note.textContent = ''; store(key); };
    const player = createPlayer({ stage, readout, controls, source, onChange });
    const start = () => player.start(asFrame(opening().picture, opening().facts), opening().key);
    model.on('change:opening', start);
    model.on('msg:custom', ({ say }) => say && (note.textContent = say));
    widgets.forEach((widget, c) => widget.on(`change:${specs[c].trait}`, player.update));
    start();

    // The box round the controls exists only once this view has been put into it.
    const watcher = new ResizeObserver(() => {
      const figure = el.closest('.course-figure');
      if (!figure || !stage.offsetHeight) return;
      watcher.disconnect();
      wire(figure, { player, controls, specs, model, signal });
      setTimeout(() => reveal(figure), 150);
    });
    watcher.observe(stage);
    return () => {
      stop.abort();
      player.rest();
      widgets.forEach(widget => widget.off(null, player.update));
    };
  },
};
