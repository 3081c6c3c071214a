// Keeps every `data-live="topic …"` region fresh. A push only says which topics changed; each region then fetches
// itself, from its `data-src` or else the page's own address. So a lost, late or doubled push is harmless.

import { morph } from "./morph.js";

const POLL_MS = 2000;
const RETRY_MS = 1000;
const HEARTBEAT_MS = 10000;
const PATIENCE_MS = 3000;

const fetching = new Map();
let socket;
let silence;
let ownReply;
let behind = false;
let leaving = false;

const isConnected = () => socket?.readyState === WebSocket.OPEN;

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

async function refresh(id) {
  const alreadyUnderWay = fetching.has(id);
  fetching.set(id, alreadyUnderWay);
  if (alreadyUnderWay) return;
  try {
    const response = await fetch(document.getElementById(id).dataset.src ?? location.href, {
      headers: { "HX-Request": "true", "HX-Target": id },
      signal: AbortSignal.timeout(HEARTBEAT_MS),
    });
    if (response.redirected || [403, 404].includes(response.status)) return moveOn(response);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const [region, fresh] = [document.getElementById(id), page.getElementById(id)];
    if (region && fresh) morph(region, fresh);
    if (id === "table") document.getElementById("off-the-table")?.setAttribute("hidden", "");
    showConnection(response.ok);
  } catch {
    showConnection(false);
  } finally {
    const again = fetching.get(id);
    fetching.delete(id);
    if (again) refresh(id);
  }
}

// The reply to this page's own command usually brings the version that a push announces, so wait for it first.
async function catchUp(id, version) {
  await Promise.race([ownReply, new Promise((resolve) => setTimeout(resolve, RETRY_MS))]);
  if (Number(document.getElementById(id).dataset.version) < version) refresh(id);
}

function refreshAll({ topics, version } = {}) {
  for (const region of document.querySelectorAll("[data-live]")) {
    const listensTo = region.dataset.live.split(" ");
    if (version && region.dataset.version && listensTo.includes(topics[0])) catchUp(region.id, version);
    else if (!topics || topics.some((topic) => listensTo.includes(topic))) refresh(region.id);
  }
}

function connect(failures = 0) {
  const address = new URL(document.body.dataset.socket, location.href.replace(/^http/, "ws"));
  socket = Object.assign(new WebSocket(address), { failures });
  socket.onopen = () => {
    socket.failures = 0;
    socket.send("here");
    showConnection(true);
    refreshAll();
  };
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    if (data !== "pong") refreshAll(JSON.parse(data));
  };
  socket.onclose = reconnect;
}

function reconnect() {
  clearTimeout(silence);
  const lost = socket;
  if (!lost.onclose) return;
  lost.onopen = lost.onmessage = lost.onclose = null;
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
  refreshAll();
  checkPulse();
}

export function goLive() {
  connect();
  setInterval(checkPulse, HEARTBEAT_MS);
  setInterval(() => (behind || !isConnected()) && refreshAll(), POLL_MS);
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
    ownReply = new Promise((resolve) => xhr.addEventListener("loadend", resolve));
  });
  addEventListener("submit", (event) => (leaving ||= !event.defaultPrevented));
  addEventListener("pageshow", () => (leaving = false));
  addEventListener("offline", () => showConnection(false));
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
}
