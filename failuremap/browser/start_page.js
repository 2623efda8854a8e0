/**
 * The buttons that download a learner's work, and restore it.
 * @import { AnyModel } from "@anywidget/types"
 */

/** @param {string} text */
function button(text) {
  return Object.assign(document.createElement("button"), { textContent: text });
}

/** @param {{model: AnyModel<{largest: number}>, el: HTMLElement}} view */
function render({ model, el }) {
  const [download, restore] = [button("Download my work"), button("Restore from a zip…")];
  download.className = "fmk-download"; // The page's own script answers it.
  const chooser = document.createElement("input");
  Object.assign(chooser, { type: "file", accept: ".zip", hidden: true });
  restore.onclick = () => chooser.click();
  chooser.onchange = async () => {
    const [file] = [...(chooser.files ?? [])];
    chooser.value = ""; // Or the same zip could not be chosen again.
    if (!file) return;
    const content = file.size > model.get("largest") ? [] : [await file.arrayBuffer()];
    model.send({ name: file.name, size: file.size }, undefined, content);
  };
  el.classList.add("fmk-buttons");
  el.dataset.lmSuppressShortcuts = "true";
  el.onkeydown = (event) => event.key === "Escape" || event.stopPropagation();
  el.append(download, restore, chooser);
}

export default { render };
