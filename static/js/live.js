// Keeps every `data-live="topic …"` region fresh. The socket says which topics changed; each region then fetches
// itself, from its `data-src` or else the page's own address. The table is pushed instead, while that works.

import { morph } from "./morph.js";
import { Watch } from "./watch.js";

const POLL_MS = 2000;
const RETRY_MS = 1000;
const HEARTBEAT_MS = 10000;
const PATIENCE_MS = 3000;

const fetching = new Map();
let socket;
let silence;
let behind = false;
let leaving = false;

const isConnected = () => socket?.readyState === WebSocket.OPEN;
const topicsOf = (region) => region.dataset.live?.match(/\S+/g) ?? [];

function showConnection(reachable) {
  behind = !reachable;
  document.getElementById("offline").hidden = reachable;
  document.getElementById("polling").hidden = !reachable || isConnected() || socket?.failures < 3;
}

// What the page showed is gone, or its reader is logged out. If the page's own form did that, its answer is on its way.
// A page that holds somebody's unsaved text stays, and they learn of it when they save.
// So does a shared screen: any other page would be the GM's own.
function moveOn({ redirected }) {
  const notice = document.getElementById("off-the-table");
  if (notice && !redirected) return notice.removeAttribute("hidden");
  if (leaving || document.querySelector("[data-unsaved]")) return;
  leaving = true;
  if (redirected) location.reload();
  else location.replace(`${document.body.dataset.gone}?${new URLSearchParams({ page: location.pathname })}`);
}

export async function refresh(id) {
  if (!document.getElementById(id)) return;
  const alreadyUnderWay = fetching.has(id);
  fetching.set(id, alreadyUnderWay);
  if (alreadyUnderWay) return;
  if (socket.watch?.id === id) socket.watch.latest = null;
  try {
    const response = await fetch(document.getElementById(id).dataset.src ?? location.href, {
      headers: { "HX-Request": "true", "HX-Target": id, Background: "true" },
      signal: AbortSignal.timeout(HEARTBEAT_MS),
    });
    if (response.redirected || [403, 404].includes(response.status)) return moveOn(response);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const [region, fresh] = [document.getElementById(id), page.getElementById(id)];
    // A topic that this answer brings may have changed while it was on its way, when the region did not yet listen.
    if (region && fresh && topicsOf(fresh).some((topic) => !topicsOf(region).includes(topic))) fetching.set(id, true);
    if (region && fresh) morph(region, fresh);
    showConnection(response.ok);
  } catch {
    showConnection(false);
  } finally {
    const again = fetching.get(id);
    fetching.delete(id);
    if (again) refresh(id);
  }
}

function refreshAll({ topics, evenIfPushed } = {}) {
  for (const region of document.querySelectorAll("[data-live]")) {
    if (region.dataset.pushed && socket.watch?.isWorking && !evenIfPushed) continue;
    if (!topics || topics.some((topic) => topicsOf(region).includes(topic))) refresh(region.id);
  }
}

function connect(failures = 0) {
  const address = new URL(document.body.dataset.socket, location.href.replace(/^http/, "ws"));
  socket = Object.assign(new WebSocket(address), { failures });
  socket.onopen = () => {
    socket.failures = 0;
    const pushed = document.querySelector("[data-pushed]");
    if (pushed) socket.watch = new Watch(socket, pushed, () => refresh(pushed.id));
    socket.send("here");
    showConnection(true);
    refreshAll();
  };
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    if (data === "pong") return;
    const message = JSON.parse(data);
    if (message.table) socket.watch.take(message.table);
    if (message.answer) socket.watch.answers.hear(message.answer);
    if (message.ping) document.dispatchEvent(new CustomEvent("pinged", { detail: message.ping }));
    if (message.topics) refreshAll(message);
  };
  socket.onclose = reconnect;
}

function reconnect() {
  clearTimeout(silence);
  const lost = socket;
  if (!lost.onclose) return;
  lost.watch?.end();
  lost.onopen = lost.onmessage = lost.onclose = lost.watch = null;
  lost.close();
  refreshAll();
  setTimeout(() => connect(lost.failures + 1), Math.min(RETRY_MS * lost.failures, HEARTBEAT_MS));
}

// A phone that slept keeps a socket that looks open and is not.
function checkPulse() {
  if (!isConnected()) return;
  clearTimeout(silence);
  silence = setTimeout(reconnect, PATIENCE_MS);
  socket.send("ping");
}

function wake() {
  if (document.hidden) return;
  refreshAll({ evenIfPushed: true });
  checkPulse();
}

export function goLive() {
  connect();
  setInterval(checkPulse, HEARTBEAT_MS);
  setInterval(() => (behind || !isConnected()) && refreshAll({ evenIfPushed: true }), POLL_MS);
  document.addEventListener("morphed", ({ detail }) => {
    if (detail === "table") document.getElementById("off-the-table")?.setAttribute("hidden", "");
  });
  addEventListener("submit", (event) => (leaving ||= !event.defaultPrevented));
  addEventListener("pageshow", ({ persisted }) => (leaving &&= !persisted));
  addEventListener("offline", () => showConnection(false));
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
}
