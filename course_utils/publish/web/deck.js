// Starts reveal.js, and shares the keyboard between the slides and the figures' controls.

const live = document.querySelector("#jupyter-config-data") !== null;

// The token must not show on the projector, and printing needs no mode of its own.
const address = new URL(location);
["token", "print-pdf"].forEach((name) => address.searchParams.delete(name));
if (/token|print-pdf/.test(location.search)) history.replaceState(null, "", address);

function isForSlides({ key, target }) {
  const takesArrows = target.closest?.(".content :is([role=slider], [role=application], select)");
  if (takesArrows) return !/^(Arrow|Home|End)/.test(key);
  return !(target.closest?.("button, summary") && [" ", "Enter"].includes(key));
}

// A presenter's remote sends Page Up and Page Down: they turn the slide wherever the focus is.
function takeRemoteKeys(event) {
  const turn = { PageUp: Reveal.prev, PageDown: Reveal.next }[event.key];
  if (!event.target.closest?.(".figure") || !(turn || event.key === "Escape")) return;
  event.preventDefault();
  event.stopPropagation();
  event.target.blur();
  turn?.();
}

// The step after a question opens its answer.
for (const answer of document.querySelectorAll(".content details")) {
  answer.after(Object.assign(document.createElement("span"), { className: "fragment unfold" }));
}

function unfoldAnswers() {
  for (const step of document.querySelectorAll(".unfold")) {
    step.previousElementSibling.open = step.matches(".present .visible");
  }
}

addEventListener("keydown", takeRemoteKeys, { capture: true });
addEventListener("beforeprint", () => {
  document.querySelectorAll(".content details").forEach((answer) => (answer.open = true));
});
addEventListener("afterprint", unfoldAnswers);
document.querySelectorAll("img[loading]").forEach((picture) => (picture.loading = "eager"));

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  minScale: 0.1,
  maxScale: 8,
  center: false,
  transition: "none",
  hash: true,
  slideNumber: "c/t",
  controlsTutorial: false,
  scrollActivationWidth: null,
  viewDistance: Infinity,
  mobileViewDistance: Infinity,
  keyboardCondition: isForSlides,
  // The speaker view shows the deck twice more, which must not start two more kernels.
  url: live ? new URL("preview", location).href : undefined,
  plugins: [RevealNotes],
});
["slidechanged", "fragmentshown", "fragmenthidden"].forEach((name) => Reveal.on(name, unfoldAnswers));
