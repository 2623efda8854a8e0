/**
 * The way in, for a widget or a saved page. It imports nothing: anywidget gives up on a widget that takes two
 * seconds to load, so the viewer's modules come later, with the recordings.
 */

/** @typedef {import("./debugger.js").Content & {modules: Record<string, string>}} Content */
/** @typedef {import("@anywidget/types").AnyModel<{revision: number}>} Model */

/** @typedef {Promise<typeof import("./debugger.js")>} Viewer */

/** @type {Viewer | undefined} */
let viewer;

/**
 * Each module gets a blob URL, which stands in for its relative one. An import map would do the
 * same, but not every browser takes one after a page has loaded.
 * @param {Record<string, string>} modules @returns {Viewer}
 */
function importViewer(modules) {
  /** @type {Record<string, string>} */
  const urls = {};
  /** @param {string} name @returns {string} */
  function urlOf(name) {
    if (name in urls) return urls[name];
    let source = modules[name];
    for (const other in modules) {
      source = source.replace(`from "./${other}"`, () => `from "${urlOf(other)}"`);
    }
    return (urls[name] = URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  }
  return import(urlOf("debugger.js"));
}

/** @param {BlobPart} packed Compressed JSON. */
async function unpack(packed) {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  /** @type {Content} */
  const content = await new Response(stream).json();
  const { Debugger } = await (viewer ??= importViewer(content.modules));
  return { content, Debugger };
}

/** A saved page has this script, and its recordings in base64. */
export async function showPage() {
  const binary = atob(document.getElementById("recording")?.textContent ?? "");
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  const { content, Debugger } = await unpack(bytes);
  const { root } = new Debugger(content, () => {});
  document.querySelector("main")?.replaceChildren(root);
  root.focus();
}

export default {
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    /** @type {import("./debugger.js").Debugger | null} */
    let shown = null;
    let received = 0;

    function wait() {
      if (received >= model.get("revision")) return;
      shown?.close();
      el.replaceChildren("Waiting for the kernel…");
    }

    /** @param {{revision: number}} message @param {DataView[]} buffers */
    async function receive({ revision }, [packed]) {
      if (revision <= received) return; // Another view of this widget asked for it.
      received = revision;
      const { content, Debugger } = await unpack(/** @type {BlobPart} */ (packed));
      if (revision !== received) return;
      shown?.close();
      shown = new Debugger(content, (file, line) =>
        model.send({ type: "pick", revision, file, line }),
      );
      el.replaceChildren(content.runs.length ? shown.root : "");
    }

    model.on("change:revision", wait);
    model.on("msg:custom", receive);
    wait();
    model.send({ type: "load" });
    return () => shown?.close();
  },
};
