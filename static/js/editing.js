// A link with `data-edits` brings its page's form onto the sheet, where its section or its row stands. One is open at a time.

import { refresh } from "./live.js";

let opener;

const editor = () => document.getElementById("editor");

function close() {
  document.getElementById("editing")?.remove();
  if (opener?.isConnected) opener.focus();
}

/** `data-kept` lets it stay, with what is typed in it, while the sheet around it changes. */
function holder(link, part) {
  const row = link.dataset.edits === "row" && link.closest("tr, li");
  const made = Object.assign(document.createElement(row ? row.tagName : "div"), { id: "editing" });
  made.dataset.kept = "";
  const section = link.dataset.edits === "part" ? link.closest("section") : document.querySelector(`#sheet section#${part}`);
  const heading = section?.querySelector(":scope > :is(h2, .heading)");
  (row || heading || section || document.querySelector("#sheet > header")).after(made);
  return made.insertCell ? Object.assign(made.insertCell(), { colSpan: row.cells.length }) : made;
}

async function formOf(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html").getElementById("editor");
}

function fail() {
  document.getElementById("failed").hidden = false;
}

async function open(link) {
  const form = await formOf(await fetch(link.href));
  if (!form) return location.assign(link.href);
  const former = document.getElementById("editing");
  holder(link, form.dataset.part).append(form);
  former?.remove();
  document.body.classList.add("editing");
  if (link.isConnected) opener = link;
  const first = form.querySelector(".lines a, .schema :is(input:not([type=hidden]), select, textarea, button)");
  first?.focus({ preventScroll: true });
  if (first?.matches("input:not([name$=name])")) first.select();
  form.scrollIntoView({ block: "nearest" });
}

async function save(form) {
  const response = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)), headers: { "HX-Request": "true" } });
  if (response.status === 204) {
    await refresh("sheet");
    close();
    if (opener?.closest("header")) document.querySelector(`#sheet section#${form.dataset.part}`)?.scrollIntoView({ block: "nearest" });
    return;
  }
  const refused = await formOf(response);
  if (!refused) return fail();
  form.replaceWith(refused);
  refused.querySelector("[aria-invalid=true]")?.focus();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-edits], [data-cancels]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if ("cancels" in link.dataset) close();
  else if (!editor()?.dataset.typed || confirm(document.getElementById("sheet").dataset.dropping)) open(link).catch(fail);
});
document.addEventListener("input", ({ target }) => target.form?.id === "editor" && (target.form.dataset.typed = "yes"));
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form !== editor()) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  save(form).catch(fail).finally(() => (form.ariaBusy = null));
});
