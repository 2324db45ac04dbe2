// Sends the chosen file a piece at a time, each when the kernel asks for it.

const PIECE = 2_000_000;

function render({ model, el }) {
  el.classList.add("course-screen");
  el.style.color = "var(--jp-ui-font-color1)";
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-button jupyter-widgets",
    textContent: "Upload your own file",
    onclick: () => file || input.click(),
    onkeydown: keepKeys,
  });
  const status = Object.assign(document.createElement("span"), { role: "status" });
  el.append(input, button, " ", status);
  const megabytes = (bytes) => `${Math.ceil(bytes / 1e6)} MB`;
  let file = null;

  async function send(start) {
    if (!file) return;
    status.textContent = `Uploading ${file.name}: ${Math.round((100 * start) / file.size || 0)}%`;
    try {
      const bytes = await file.slice(start, start + PIECE).arrayBuffer();
      model.send({ name: file.name, size: file.size, start }, undefined, [bytes]);
    } catch (error) {
      finish(`${file.name} could not be read: ${error.message}`);
    }
  }

  function finish(news) {
    file = null;
    button.ariaDisabled = false;
    status.textContent = news;
  }

  input.onchange = () => {
    [file] = input.files;
    input.value = "";
    if (file?.size > model.get("limit")) {
      const limit = megabytes(model.get("limit"));
      finish(`${file.name} is ${megabytes(file.size)}, over the upload limit of ${limit}. Use a smaller file.`);
    }
    button.ariaDisabled = Boolean(file); // `disabled` would drop the keyboard's focus
    send(0);
  };
  model.on("msg:custom", ({ next }) => send(next));
  model.on("change:status", () => finish(model.get("status")));
  finish(model.get("status"));
}

export default { render };
