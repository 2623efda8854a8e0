/** The browser's half of a form. Text is only ever set as text. */

/**
 * @typedef {object} Spec
 * @property {"button" | "text" | "toggle" | "choice"} kind
 * @property {string} name
 * @property {string} label
 * @property {string | number | boolean | null} value
 * @property {number} timesSet
 * @property {boolean} acts
 * @property {boolean} hidden
 * @property {boolean} disabled
 * @property {boolean} new_row
 * @property {boolean} [primary]
 * @property {boolean} [prose]
 * @property {boolean} [lines]
 * @property {boolean} [spread]
 * @property {string} [placeholder]
 * @property {string} [copies]
 * @property {string[]} [options]
 */
/**
 * @typedef {object} Control
 * @property {HTMLElement} root
 * @property {HTMLElement} caption
 * @property {() => unknown} [read]
 * @property {(spec: Spec) => void} [write]
 */
/** @typedef {import("@anywidget/types").AnyModel<{controls: Spec[]}>} Model */

const TYPING_PAUSE_MS = 150;
const PATIENCE_MS = 6000;
const NO_ANSWER = "Waiting for the kernel. If it has been restarted, run the cells from the top.";
const FOCUSABLE = "button, input, select, textarea";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {Node[]} children
 */
function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

const uniqueId = () => `fmf-${Math.random().toString(36).slice(2)}`;

/** @param {HTMLElement} field @param {string} kind @param {HTMLElement} [holder] */
function labelled(field, kind, holder = field) {
  field.id = uniqueId();
  const caption = make("label", { className: "fmf-label", htmlFor: field.id });
  return { caption, root: make("div", { className: `fmf-field fmf-${kind}` }, caption, holder) };
}

/** A page that is not served securely has only the older way. @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const put = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", put);
    const done = document.execCommand("copy");
    document.removeEventListener("copy", put);
    return done;
  }
}

/** @param {Spec} _spec @param {() => void} act @returns {Control} */
function button(_spec, act) {
  const root = make("button", { type: "button", className: "fmf-button", onclick: act });
  return { root, caption: root };
}

/** @param {Spec} spec @param {() => void} act @returns {Control} */
function text(spec, act) {
  const box = make("textarea", { rows: 1, spellcheck: false, placeholder: spec.placeholder });
  box.autocapitalize = "off";
  box.classList.toggle("fmf-lines", Boolean(spec.lines));
  // An unseen copy of the text gives the box its height.
  const holder = make("div", { className: spec.prose ? "fmf-grow" : "fmf-grow fmf-code" }, box);
  let pause = 0;
  box.addEventListener("input", () => {
    holder.dataset.text = box.value;
    clearTimeout(pause);
    if (spec.acts) pause = setTimeout(act, TYPING_PAUSE_MS);
  });
  return {
    ...labelled(box, "text", holder),
    read: () => box.value,
    write: ({ value }) => void (holder.dataset.text = box.value = String(value)),
  };
}

/** @param {Spec} spec @param {() => void} act @returns {Control} */
function toggle(spec, act) {
  const box = make("input", { type: "checkbox", onchange: spec.acts ? act : null });
  const caption = make("span", {});
  return {
    root: make("label", { className: "fmf-chip" }, box, caption),
    caption,
    read: () => box.checked,
    write: ({ value }) => void (box.checked = Boolean(value)),
  };
}

/** @param {Spec} spec @param {() => void} act @returns {Control} */
function list(spec, act) {
  const select = make("select", { onchange: spec.acts ? act : null });
  return {
    ...labelled(select, "choice"),
    read: () => [select.selectedIndex, select.value],
    write({ options = [], value }) {
      select.replaceChildren(...options.map((label) => new Option(label, label)));
      select.selectedIndex = Number(value);
    },
  };
}

/** @param {Spec} spec @param {() => void} act @returns {Control} */
function radios(spec, act) {
  const name = uniqueId();
  const caption = make("span", { className: "fmf-label", id: name });
  const group = make("div", { className: "fmf-radios", role: "radiogroup" });
  group.setAttribute("aria-labelledby", name);
  if (spec.acts) group.onchange = act;
  return {
    root: make("div", { className: "fmf-field" }, caption, group),
    caption,
    read() {
      const inputs = [...group.querySelectorAll("input")];
      const index = inputs.findIndex((input) => input.checked);
      return [index, inputs[index]?.value ?? null];
    },
    write({ options = [], value }) {
      const chips = options.map((label, index) => {
        const radio = make("input", { type: "radio", name, value: label });
        radio.checked = index === value;
        return make("label", { className: "fmf-chip" }, radio, new Text(label));
      });
      group.replaceChildren(...chips);
    },
  };
}

/** @param {Spec} spec */
const makerOf = (spec) => ({ button, text, toggle, choice: spec.spread ? radios : list })[spec.kind];

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const status = make("div", { className: "fmf-status", role: "status" });
  const root = make("div", { className: "fmf mathjax_ignore tex2jax_ignore" });
  /** @type {Map<string, Control & {timesSet?: number}>} */
  const controls = new Map();
  /** What was sent and is not answered yet. @type {{name: string, sent: string}[]} */
  const waiting = [];
  let patience = 0;

  /** @param {string} name */
  async function act(name) {
    const copies = model.get("controls").find((spec) => spec.name === name)?.copies;
    if (copies) {
      status.textContent = (await copy(copies)) ? "Copied." : "The browser refused to copy it.";
      return;
    }
    const fields = [...controls].flatMap(([key, { read }]) => (read ? [[key, read()]] : []));
    const message = { name, values: Object.fromEntries(fields) };
    const sent = JSON.stringify(message);
    if (waiting.at(-1)?.sent === sent) return; // A double click is one answer.
    waiting.push({ name, sent });
    showWaiting();
    model.send(message);
  }

  function showWaiting() {
    for (const [name, control] of controls) {
      control.root.classList.toggle("fmf-busy", waiting.some((item) => item.name === name));
    }
    clearTimeout(patience);
    status.textContent = "";
    if (waiting.length) patience = setTimeout(() => (status.textContent = NO_ANSWER), PATIENCE_MS);
  }

  function update() {
    for (const spec of model.get("controls")) {
      const control = controls.get(spec.name);
      if (!control) continue;
      if (control.caption.textContent !== spec.label) control.caption.textContent = spec.label;
      if (control.timesSet !== spec.timesSet) control.write?.(spec);
      control.timesSet = spec.timesSet;
      // Focus that was simply dropped would fall to the notebook, and its shortcuts with it.
      if ((spec.hidden || spec.disabled) && control.root.contains(document.activeElement)) {
        root.focus({ preventScroll: true });
      }
      control.root.hidden = spec.hidden;
      control.root.classList.toggle("fmf-primary", Boolean(spec.primary));
      for (const part of [control.root, ...control.root.querySelectorAll(FOCUSABLE)]) {
        part.toggleAttribute("disabled", spec.disabled);
      }
    }
  }

  /** @param {Node} field */
  function submitFrom(field) {
    const specs = model.get("controls");
    const from = specs.findIndex(({ name }) => controls.get(name)?.root.contains(field));
    if (from < 0) return;
    const usable = specs.slice(from).filter((spec) => spec.acts && !spec.hidden && !spec.disabled);
    const target = usable.find((spec) => spec === specs[from] || spec.kind === "button");
    if (target) act(target.name);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if ((event.ctrlKey || event.metaKey) && event.key === "s") return; // Saving stays possible.
    event.stopPropagation();
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.isComposing) return;
    if (event.key === "Escape") {
      /** @type {HTMLElement | null} */ (el.closest(".jp-Cell"))?.focus({ preventScroll: true });
    } else if (event.key === "Enter" && target.matches("textarea, input")) {
      // In a notebook Shift+Enter means "run", so it is Alt+Enter that begins a line.
      event.preventDefault();
      const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey);
      const beginsLine = event.altKey || (isPlain && target.matches(".fmf-lines"));
      if (beginsLine && target instanceof HTMLTextAreaElement) {
        target.setRangeText("\n", target.selectionStart, target.selectionEnd, "end");
        target.dispatchEvent(new Event("input"));
      } else if (!event.repeat) submitFrom(target);
    }
  }

  for (const spec of model.get("controls")) {
    const control = makerOf(spec)(spec, () => act(spec.name));
    controls.set(spec.name, control);
    if (spec.new_row || !root.lastChild) root.append(make("div", { className: "fmf-row" }));
    root.lastChild?.appendChild(control.root);
  }
  root.append(status);
  root.tabIndex = -1;
  root.addEventListener("keydown", onKey);
  update();
  el.replaceChildren(root);

  /** @param {{done: string}} message */
  function onDone({ done }) {
    waiting.splice(0, waiting.findIndex((item) => item.name === done) + 1);
    showWaiting();
  }
  model.on("change:controls", update);
  model.on("msg:custom", onDone);
  return () => {
    clearTimeout(patience);
    model.off("change:controls", update);
    model.off("msg:custom", onDone);
  };
}

export default { render };
