/** The widget's entry: fetches the recordings once for each model, and shows them in each view. */

import { Debugger } from "./debugger.js";
import { element } from "./dom.js";

/** @typedef {import("./debugger.js").Content} Content */
/** @typedef {import("@anywidget/types").AnyModel<{revision: number}>} Model */

/** @param {DataView} packed @returns {Promise<Content>} */
function unpack(packed) {
  const bytes = new Uint8Array(packed.buffer, packed.byteOffset, packed.byteLength).slice();
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

export default () => {
  /** @type {{revision: number, content: Content} | null} */
  let loaded = null;
  /** @type {Set<() => void>} */
  const views = new Set();
  const redrawAll = () => views.forEach((redraw) => redraw());

  return {
    /** @param {{model: Model}} context */
    initialize({ model }) {
      model.on("change:revision", redrawAll);
      model.on("msg:custom", async ({ revision }, [packed]) => {
        const content = await unpack(packed);
        if (revision > (loaded?.revision ?? 0)) {
          loaded = { revision, content };
          redrawAll();
        }
      });
    },

    /** @param {{model: Model, el: HTMLElement}} context */
    render({ model, el }) {
      /** @type {Debugger | null} */
      let shown = null;
      /** @type {Content | null | undefined} */
      let drawn;
      const isCurrent = () => loaded !== null && loaded.revision >= model.get("revision");

      function redraw() {
        const current = isCurrent() ? loaded : null;
        if (drawn === (current?.content ?? null)) return;
        drawn = current?.content ?? null;
        shown?.close();
        shown = null;
        if (!current) {
          el.replaceChildren(element("div", "fmd-waiting", "Waiting for the kernel…"));
        } else if (current.content.runs.length === 0) {
          el.replaceChildren();
        } else {
          const { revision, content } = current;
          shown = new Debugger(content, (file, line) =>
            model.send({ type: "pick", revision, file, line }),
          );
          el.replaceChildren(shown.root);
        }
      }

      views.add(redraw);
      redraw();
      if (!isCurrent()) model.send({ type: "load" });
      return () => {
        views.delete(redraw);
        shown?.close();
      };
    },
  };
};
