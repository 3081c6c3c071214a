// Takes in a table that is pushed. A push has an empty `data-same` element for each piece that was in the one before.
// Whenever one does not follow on from what the page shows, the page fetches the whole table instead.

import { Answers } from "./answers.js";
import { morph } from "./morph.js";

export class Watch {
  isWorking = true;
  serial = 0;
  ended = new AbortController();

  constructor(socket, region, fetchWhole) {
    Object.assign(this, { id: region.id, fetchWhole, answers: new Answers(socket, fetchWhole) });
    socket.send(`watch ${region.dataset.pushed} ${document.documentElement.lang}`);
    const on = (name, listener) => document.addEventListener(name, listener, { signal: this.ended.signal });
    on("morphed", ({ detail }) => detail === this.id && this.showAgain());
    on("htmx:configRequest", ({ detail }) => {
      if (this.isWorking && detail.elt.matches("[data-quiet]")) detail.headers.Pushed = "yes";
    });
    on("htmx:beforeRequest", (event) => {
      const { elt, requestConfig } = event.detail;
      if (this.isWorking && "answered" in elt.dataset && this.answers.send(elt, requestConfig.formData)) event.preventDefault();
    });
  }

  end() {
    this.ended.abort();
    this.answers.postAll();
  }

  /** With no `html`, it only repeats the latest serial. With an empty one, the server has no table for this reader. */
  take({ serial, since, version, html }) {
    if (serial <= this.serial) return;
    const follows = serial === this.serial + 1;
    this.serial = serial;
    if (html !== undefined) this.isWorking = Boolean(html);
    this.latest = null;
    if (html && follows) this.show({ since, version, html });
    else this.fetchWhole();
    if (html && follows) this.latest = { since, version, html };
  }

  show({ since, version, html }) {
    const region = document.getElementById(this.id);
    const shown = Number(region.dataset.version);
    if (version < shown) return;
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
    const same = [...fresh.querySelectorAll("[data-same]")];
    const fits = [since, version].includes(shown) && same.every(({ id }) => document.getElementById(id));
    if (fits || !same.length) morph(region, fresh);
    else this.fetchWhole();
  }

  /** Talk leaves the version alone, so an answer that a push has overtaken can take a line away again. */
  showAgain() {
    const latest = this.latest;
    this.latest = null;
    if (latest) queueMicrotask(() => this.latest ?? this.show(latest));
  }
}
