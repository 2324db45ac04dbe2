// Fits a slide's content to the slide. Spare room goes to the figure, or else to the type.
// Where there is too little, the figure gives way first, and then everything shrinks.

const TYPE = 28;
const LARGEST_TYPE = 34;
const WIDEST_FIGURE = 1160;
const NARROWEST_FIGURE = 840;
const SMALLEST_SCALE = 0.1;

// The largest value between low and high for which fits(value), which is left applied.
function largest(low, high, fits) {
  if (fits(high)) return high;
  if (!fits(low)) return low;
  for (let halvings = 0; halvings < 8; halvings++) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  fits(low);
  return low;
}

function fit(content) {
  const room = content.parentElement;
  if (!room.clientHeight) return;
  const fits = (figureWidth, type, scale) => {
    content.style.fontSize = `${type}px`;
    content.style.setProperty("--figure-width", `${figureWidth}px`);
    content.style.width = `${100 / scale}%`;
    content.style.scale = scale;
    const tooWide = content.scrollWidth > content.offsetWidth + 1;
    return !tooWide && content.offsetHeight * scale <= room.clientHeight;
  };
  // Measured with the answers open, so that nothing moves when one is opened.
  const folded = content.querySelectorAll("details:not([open])");
  folded.forEach((answer) => (answer.open = true));
  const figureWidth = largest(NARROWEST_FIGURE, WIDEST_FIGURE, (width) => fits(width, TYPE, 1));
  const largestType = content.querySelector(".figure") ? TYPE : LARGEST_TYPE;
  const type = largest(TYPE, largestType, (type) => fits(figureWidth, type, 1));
  largest(SMALLEST_SCALE, 1, (scale) => fits(figureWidth, type, scale));
  folded.forEach((answer) => (answer.open = false));
}

// Fonts, pictures and widgets all arrive late.
const resized = new ResizeObserver((entries) => {
  requestAnimationFrame(() => entries.forEach(({ target }) => fit(target)));
});
document.querySelectorAll(".content").forEach((content) => resized.observe(content));
