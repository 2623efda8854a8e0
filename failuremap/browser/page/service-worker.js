// This goes in front of JupyterLite's service worker, which sees every request of the site.
//
// A host that sends no caching headers lets a browser reuse a file for days, and may call a changed
// file unchanged by its date. So after each page load, every file is downloaded afresh once, unless
// its name holds a hash.
"use strict";

{
  const site = new URL(".", location.href).href;
  const HASHED = /^(build|extensions|pyodide)\/.*\b[0-9a-f]{7,}\b/;
  const fresh = new Set();

  /** @param {Request} request */
  const download = async (request) => {
    try {
      const response = await fetch(request, { cache: "reload" });
      fresh.add(request.url);
      if (!response.ok) return response;
      // Or the next page could take it from the tab's memory, without asking this worker.
      const headers = new Headers(response.headers);
      headers.set("Cache-Control", "no-cache");
      return new Response(response.body, { status: response.status, headers });
    } catch {
      return fetch(request, { cache: "force-cache" }); // The network is down.
    }
  };

  addEventListener("fetch", (/** @type {any} */ event) => {
    /** @type {Request} */
    const request = event.request;
    if (request.mode === "navigate") fresh.clear();
    if (request.method !== "GET" || !request.url.startsWith(site)) return;
    const path = request.url.slice(site.length);
    if (path === "api/service-worker-heartbeat" || HASHED.test(path)) return;
    if (!fresh.has(request.url)) event.respondWith(download(request));
  });
}
