// What every page does: morphing swaps, word of a request that failed, pop-ups that close, and the live connection.

import { goLive } from "./live.js";
import { morph, settle } from "./morph.js";
import "./alerts.js";
import "./nudge.js";
import "./once.js";
import "./sift.js";
import "./title.js";

const failed = document.getElementById("failed");
const failedText = failed.textContent;

function showFailure(text = failedText) {
  failed.textContent = text;
  failed.hidden = false;
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    return morph(target, fragment.getElementById(target.id) ?? fragment.firstElementChild);
  },
});

// A refusal that comes back as the same region, with its errors in it, is shown. Any other goes to the notice.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const sender = detail.requestConfig.elt;
  // A push can overtake the reply and remove its form from the page, and htmx looks for extensions from the form upward.
  if (!sender.isConnected) sender.setAttribute("hx-ext", "morph");
  if (detail.xhr.status < 400) {
    const form = sender.form ?? sender.closest("form");
    if (form) settle(form);
    return;
  }
  const page = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  detail.isError = false;
  detail.shouldSwap = Boolean(detail.target.id && page.getElementById(detail.target.id));
  if (!detail.shouldSwap) showFailure(page.querySelector("main p")?.textContent);
});
document.addEventListener("htmx:beforeRequest", () => (failed.hidden = true));

// An answer that seemed lost may yet arrive by the socket. Once its form is gone, there is nothing to try again.
let lostForm;
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, ({ detail }) => {
    lostForm = document.getElementById(detail.requestConfig?.headers["HX-Trigger"]);
    showFailure();
  });
}
document.addEventListener("morphed", () => {
  if (lostForm && !lostForm.isConnected) [failed.hidden, lostForm] = [true, null];
});

function closePopUps(except) {
  for (const open of document.querySelectorAll("details.sum[open], details.menu[open]")) {
    if (!open.contains(except)) open.open = false;
  }
}

document.addEventListener("click", ({ target }) => {
  closePopUps(target);
  document.getElementById(target.closest("[data-opens]")?.dataset.opens)?.showModal();
  target.closest("[data-closes]")?.closest("dialog").close();
  target.closest("input[readonly]")?.select();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && closePopUps(null));
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

if (document.body.dataset.socket && document.querySelector("[data-live]")) goLive();
