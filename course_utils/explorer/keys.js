// JupyterLab reads a plain key on a control as a command, and X cuts the cell. So only
// combinations such as Ctrl+S and Shift+Enter reach it, and Escape returns to the cell.
function keepKeys(event) {
  const cell = event.target.closest(".jp-Notebook-cell");
  const runs = event.shiftKey && event.key === "Enter";
  if (!cell || runs || event.ctrlKey || event.metaKey || event.altKey) return;
  event.stopPropagation();
  if (event.key === "Escape") cell.focus();
}
