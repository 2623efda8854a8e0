// Says what JupyterLite's page is waiting for, or why it cannot work here, and draws the map.
// Not a module, since a page that was opened as a file may load none.

(() => {
  "use strict";

  const ROOT = new URL("..", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const STARTING = ["initializing", "connecting", "starting", "restarting", "autorestarting"];
  const MAP_CELL = "from failuremap import course_map\n\ncourse_map()";
  const RELOADED = `failuremap reloaded ${ROOT.pathname}`;
  const LOOK_EVERY_MS = 200;
  const READY_SHOWN_MS = 6_000;
  const PATIENCE_MS = 120_000;

  const notice = document.createElement("div");
  notice.id = "failuremap-notice";
  notice.setAttribute("role", "status");
  document.body.append(notice);

  /** @param {"waiting" | "ready" | "trouble" | ""} kind @param {string} text */
  function tell(kind, text) {
    if (notice.textContent === text) return;
    notice.className = kind;
    notice.textContent = text;
  }

  /** @param {string} title @param {string} text */
  function refuse(title, text) {
    const cover = document.createElement("div");
    cover.id = "failuremap-refusal";
    cover.setAttribute("role", "alert");
    cover.appendChild(document.createElement("h1")).textContent = title;
    cover.appendChild(document.createElement("p")).textContent = text;
    notice.remove();
    document.body.append(cover);
  }

  /** Python reaches the workbook's files through JupyterLite's service worker alone. */
  async function checkServiceWorker() {
    const workers = navigator.serviceWorker;
    const address = new URL("service-worker.js?enableCache=false", ROOT);
    const wasActive = (await workers.getRegistration(address))?.active;
    if (!(await workers.register(address))) throw new Error("The service worker is blocked.");
    // A reload with Shift held down goes round the worker, and an ordinary one brings it back.
    const isBypassed = wasActive?.state === "activated" && !workers.controller;
    if (isBypassed && !sessionStorage.getItem(RELOADED)) {
      sessionStorage.setItem(RELOADED, "yes");
      location.reload();
    } else {
      sessionStorage.removeItem(RELOADED);
    }
  }

  /** @param {any} app @param {any} panel a notebook whose kernel has just become ready */
  function drawMap(app, panel) {
    /** @type {any[]} */
    const cells = panel.content.widgets;
    const index = cells.findIndex((cell) => cell.model.sharedModel.getSource() === MAP_CELL);
    if (index < 0) return false;
    panel.content.deselectAll();
    panel.content.activeCellIndex = index;
    app.commands.execute("notebook:run-cell");
    return true;
  }

  /**
   * JupyterLite unfolds the list of files for a link to a notebook, and the views need the width.
   * @param {any} app
   */
  function foldFilesAway(app) {
    /** @param {unknown} _ @param {{id: string, result: Promise<unknown>}} command */
    const once = (_, { id, result }) => {
      if (id !== "docmanager:show-in-file-browser") return;
      app.commands.commandExecuted.disconnect(once);
      result.then(() => app.shell.collapseLeft());
    };
    app.commands.commandExecuted.connect(once);
  }

  function followLoading() {
    let cameByLink = new URLSearchParams(location.search).has("path");
    const seenReady = new Set();
    let failure = "";
    let waitingSince = Date.now();
    let readyUntil = 0;
    new BroadcastChannel(`failuremap ${ROOT.pathname}`).onmessage = ({ data }) => (failure = data);

    /** @param {string} text */
    function wait(text) {
      const isLate = Date.now() - waitingSince > PATIENCE_MS;
      tell("waiting", isLate ? `${text} On a slow connection this takes minutes.` : text);
    }

    setInterval(() => {
      const app = /** @type {any} */ (window).jupyterapp;
      const panel = app?.shell.currentWidget;
      const kernel = panel?.sessionContext?.session?.kernel;
      const status = panel?.sessionContext?.kernelDisplayStatus;
      if (app && cameByLink) {
        cameByLink = false;
        foldFilesAway(app);
      }
      if (!panel && !seenReady.size) {
        wait("Loading the workbook. The first visit downloads nearly 30 MB.");
      } else if (STARTING.includes(status) || (kernel && status === "unknown")) {
        seenReady.delete(kernel?.id);
        seenReady.add(undefined);
        if (failure) tell("trouble", `Python could not start. ${failure}`);
        else wait("Python is starting in your browser. You can begin reading meanwhile.");
      } else {
        [failure, waitingSince] = ["", Date.now()];
        if (!seenReady.has(kernel?.id)) {
          seenReady.add(kernel?.id);
          const isNotebook = kernel && panel.content?.widgets;
          const awaitsLearner = isNotebook && !drawMap(app, panel);
          readyUntil = awaitsLearner ? Date.now() + READY_SHOWN_MS : 0;
        }
        if (Date.now() < readyUntil) {
          tell("ready", "Python is ready. Run the cells from the top, each with Shift+Enter.");
        } else {
          tell("", "");
        }
      }
    }, LOOK_EVERY_MS);
  }

  if (location.protocol === "file:") {
    refuse(
      "This workbook cannot be opened as a file",
      "Browsers run it only from a web address. Ask your instructor for the link. If you built " +
        "it, copy its folder to a file host, or look at it with: failuremap site --serve",
    );
  } else if (!isSecureContext) {
    refuse(
      "This workbook needs an address that starts with https",
      "Browsers let it keep your files only over HTTPS, or on localhost. Try https:// in the " +
        "address. If that fails, tell whoever gave you the link.",
    );
  } else {
    followLoading();
    checkServiceWorker().catch(() =>
      refuse(
        "This browser blocks what the workbook needs",
        "It needs a service worker to reach your files. Leave private browsing, or allow cookies " +
          "and site data for this address, and reload. Another browser may work too.",
      ),
    );
  }
})();
