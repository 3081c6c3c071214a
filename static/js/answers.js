// Sends the answer to a question (a form marked `data-answered`) up the socket, which is quicker than a request.
// If the server does not take it, or the socket says nothing, it is posted with the same key, and so acts once.

import { settle } from "./morph.js";

const PATIENCE_MS = 2000;
const LONGEST = 8000;

const newKey = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export class Answers {
  waiting = new Map();

  constructor(socket, fetchWhole) {
    Object.assign(this, { socket, fetchWhole });
  }

  /** Says whether it went. Until the push that removes the form, that is not sent again. */
  send(form, values) {
    const [key, body] = [newKey(), String(new URLSearchParams(values))];
    if (body.length > LONGEST || this.socket.readyState !== WebSocket.OPEN) return false;
    this.socket.send(`answer ${key} ${body}`);
    form.dataset.answered = "yes";
    this.waiting.set(key, { form, values, source: form.parentElement });
    setTimeout(() => this.waiting.has(key) && this.post(key), PATIENCE_MS);
    return true;
  }

  hear({ key, taken }) {
    const { form } = this.waiting.get(key) ?? {};
    if (!form) return;
    if (!taken) return this.post(key);
    this.waiting.delete(key);
    settle(form);
    setTimeout(() => form.isConnected && this.fetchWhole(), PATIENCE_MS);
  }

  postAll() {
    for (const key of this.waiting.keys()) this.post(key);
  }

  /** From outside the form, whose fields may have changed since. */
  post(key) {
    const { form, values, source } = this.waiting.get(key);
    this.waiting.delete(key);
    values.set("key", key);
    const free = () => (form.dataset.answered = "");
    htmx.ajax("POST", form.getAttribute("hx-post"), { source, values, headers: { "HX-Trigger": form.id } }).then(free, free);
  }
}

document.addEventListener("htmx:confirm", (event) => event.detail.elt.dataset.answered && event.preventDefault());
