// Shows the kernel's frames and sends it the pointer and the arrow keys.
// Places are fractions of the picture from its bottom left, so they hold at any zoom.

const REST_MS = 250;
const NOMINAL_WIDTH = 960;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function add(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

// One request is out at a time, and of a drag only the latest state waits.
function requester(model) {
  let sent = 0;
  const waiting = [];
  const unanswered = () => Math.max(0, sent - model.get("frame").answered);
  const send = (request) => {
    sent = Math.max(sent, model.get("frame").answered) + 1;
    model.send({ ...request, ticket: sent });
  };
  const flush = () => {
    if (waiting.length && !unanswered()) send(waiting.shift());
  };
  const ask = (request) => {
    const last = waiting.at(-1);
    const same = (key) => last?.[key] === request[key];
    if (!["kind", "target", "press", "shift"].every(same)) waiting.push(request);
    else if (request.kind !== "nudge") Object.assign(last, request);
    else Object.assign(last, { right: last.right + request.right, up: last.up + request.up });
    flush();
  };
  return { ask, send, flush, unanswered };
}

function listen(element, target, picture, ask) {
  const place = (event) => {
    const box = picture.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
  };
  let drag = null;
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || drag) return;
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    element.focus({ preventScroll: true, focusVisible: false });
    const [x, y] = place(event);
    const [ringX, ringY] = element.spot ?? [x, y];
    // A ring taken by its edge must not jump under the pointer.
    const shift = [ringX - x, ringY - y];
    drag = { pointer: event.pointerId, press: event.timeStamp, shift, path: [[ringX, ringY]] };
    ask({ kind: "drag", target, press: drag.press, path: drag.path });
  });
  element.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    drag.path.push(place(event).map((fraction, axis) => fraction + drag.shift[axis]));
    ask({ kind: "drag", target, press: drag.press, path: drag.path });
  });
  element.addEventListener("lostpointercapture", () => (drag = null));
  element.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    event.stopPropagation();
    const [right, up] = ARROWS[event.key];
    ask({ kind: "nudge", target, right, up, shift: event.shiftKey });
  });
}

// Makes the elements of one thing to grab, and returns the function that places them.
function grabbable(stage, picture, { label, area, spot, cursor }, index, ask) {
  const percent = (fraction) => `${100 * fraction}%`;
  const region = area && add(stage, "div", "course-area");
  const ring = spot && add(stage, "div", area ? "course-ring course-passive" : "course-ring");
  const handle = region || ring;
  Object.assign(handle, { tabIndex: 0, role: "application" });
  handle.ariaLabel = handle.title = `${label}: drag, or use the arrow keys`;
  handle.style.cursor = cursor;
  listen(handle, index, picture, ask);
  return (target) => {
    if (ring) {
      ring.spot = target.spot;
      Object.assign(ring.style, { left: percent(ring.spot[0]), bottom: percent(ring.spot[1]) });
    }
    if (region) {
      const [left, bottom, right, top] = target.area;
      region.style.inset = [1 - top, 1 - right, bottom, left].map(percent).join(" ");
    }
  };
}

// ipywidgets leaves a slider's handle without a name for screen readers.
function nameSliders(root) {
  for (const slider of root?.querySelectorAll(".widget-hslider") ?? []) {
    const name = slider.querySelector(".widget-label").textContent;
    slider.querySelector(".noUi-handle")?.setAttribute("aria-label", name);
  }
}

function render({ model, el }) {
  el.classList.add("course-screen");
  const stage = add(el, "div", "course-stage");
  const picture = add(stage, "img", "course-picture");
  Object.assign(picture, { alt: model.get("alt"), draggable: false });
  const spoken = Object.assign(add(el, "div", "course-spoken"), { role: "status" });
  const error = Object.assign(add(el, "div", "course-error"), { role: "alert" });
  const { ask, send, flush, unanswered } = requester(model);
  const placers = [];
  let resting, playing;

  function rest() {
    const frame = model.get("frame");
    if (frame.error || frame.unfinished || unanswered() || !frame.image) return;
    if (spoken.textContent !== frame.caption) spoken.textContent = frame.caption;
    nameSliders(el.closest(".course-explorer"));
    const pixels = Math.round(picture.getBoundingClientRect().width * devicePixelRatio);
    const width = Math.min(Math.max(pixels, NOMINAL_WIDTH), 3 * NOMINAL_WIDTH);
    if (pixels && width !== frame.lossless_width) ask({ kind: "sharp", width });
  }

  function restSoon() {
    clearTimeout(resting);
    resting = setTimeout(rest, REST_MS);
  }

  function showCaption() {
    el.closest(".course-explorer")?.setAttribute("data-caption", model.get("frame").caption ?? "");
  }

  function show() {
    const frame = model.get("frame");
    flush();
    if (frame.unfinished && !unanswered()) ask({ kind: "more" });
    error.textContent = frame.error;
    if (!frame.image) return;
    picture.onload = () => {
      Object.assign(picture.dataset, { serial: frame.serial, lossless: frame.lossless_width > 0 });
    };
    // A data: address loads within the page; a blob's trip to the browser and back drops frames.
    picture.src = frame.image;
    frame.targets.forEach((target, index) => {
      (placers[index] ??= grabbable(stage, picture, target, index, ask))(target);
    });
    showCaption();
    restSoon();
  }

  // Two steps may be under way, so that the kernel draws one while the browser shows the other.
  function play() {
    clearInterval(playing);
    const tick = () => unanswered() < 2 && send({ kind: "tick" });
    if (model.get("pace")) playing = setInterval(tick, 1000 / model.get("pace"));
  }

  // The first resize is also the first moment at which the screen is inside its explorer.
  const resizing = new ResizeObserver(() => {
    el.closest(".course-explorer")?.addEventListener("keydown", keepKeys);
    showCaption();
    restSoon();
  });
  resizing.observe(picture);
  model.on("change:frame", show);
  model.on("change:pace", play);
  show();
  play();
  return () => {
    clearTimeout(resting);
    clearInterval(playing);
    resizing.disconnect();
  };
}

export default { render };
