// An exported figure's slider and Play, which step through pictures drawn beforehand.

function connect(form) {
  const frames = JSON.parse(form.dataset.frames);
  const figure = form.closest("figure");
  const picture = figure.querySelector("img");
  const caption = figure.querySelector("figcaption");
  const canvas = document.createElement("canvas");
  const readout = form.querySelector("output");
  const button = form.querySelector("button");
  const control = form.elements.place;
  const last = frames.length - 1;
  let patches, timer;
  let shown = Number(control.value);

  function preload() {
    patches ??= frames.map(({ src }) => Object.assign(new Image(), { src, onload: paint }));
  }

  // A frame is a patch of what differs from the first picture. It waits until both have loaded.
  function paint() {
    const place = Number(control.value);
    const loaded = (image) => image.complete && image.naturalWidth;
    if (place === shown || !loaded(picture) || !loaded(patches[place])) return;
    if (!canvas.isConnected) {
      Object.assign(canvas, { width: picture.naturalWidth, height: picture.naturalHeight });
      picture.after(canvas);
    }
    const pen = canvas.getContext("2d");
    pen.drawImage(picture, 0, 0);
    pen.drawImage(patches[place], frames[place].left, frames[place].top);
    caption.textContent = frames[place].caption;
    shown = place;
  }

  function describe() {
    if (!readout) return;
    const frame = frames[control.value];
    readout.textContent = frame.readout;
    control.setAttribute("aria-valuetext", `${frame.readout}. ${frame.caption}`);
  }

  function show(place) {
    control.value = place;
    describe();
    preload();
    paint();
  }

  function pause() {
    timer = clearInterval(timer);
    if (button) button.textContent = "Play";
  }

  function step() {
    if (shown !== Number(control.value)) return; // a slow connection slows Play, and skips nothing
    show(Number(control.value) + 1);
    if (Number(control.value) === last) pause();
  }

  function play() {
    if (Number(control.value) === last) show(0);
    button.textContent = "Pause";
    timer = setInterval(step, (1000 * form.dataset.seconds) / frames.length);
  }

  // A figure's other frames are fetched only once somebody reaches for it.
  figure.addEventListener("pointerenter", preload);
  figure.addEventListener("focusin", preload);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    pause();
    show(Number(control.value));
  });
  button?.addEventListener("click", () => (timer ? pause() : play()));
  picture.addEventListener("load", paint);
  describe();
}

document.querySelectorAll("form.scrub").forEach(connect);
