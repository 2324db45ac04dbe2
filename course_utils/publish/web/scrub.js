// An exported figure's slider and Play, which step through pictures drawn beforehand.

function connect(form) {
  const frames = JSON.parse(form.dataset.frames);
  const figure = form.closest("figure");
  const [picture, caption] = figure.children;
  const readout = form.querySelector("output");
  const button = form.querySelector("button");
  const control = form.elements.place;
  const last = frames.length - 1;
  let preloaded, timer;

  function preload() {
    preloaded ??= frames.map(({ src }) => Object.assign(new Image(), { src }));
  }

  function show(place) {
    const frame = frames[place];
    control.value = place;
    picture.src = frame.src;
    caption.textContent = frame.caption;
    if (!readout) return;
    readout.textContent = frame.readout;
    control.setAttribute("aria-valuetext", `${frame.readout}. ${frame.caption}`);
  }

  function pause() {
    timer = clearInterval(timer);
    if (button) button.textContent = "Play";
  }

  function step() {
    if (!picture.complete) return; // a slow connection slows Play, and skips nothing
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
  show(Number(control.value));
}

document.querySelectorAll("form.scrub").forEach(connect);
