// The box for talk and dice: `/` reaches it, and what is typed while a line is on its way is kept.

const field = () => document.getElementById("talk-text");
let sent = "";
let typed = "";

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || !field()) return;
  if (event.target.matches("input:not([type=checkbox], [type=radio]), textarea, dialog *")) return;
  event.preventDefault();
  field().focus();
});

document.addEventListener("input", ({ target }) => {
  if (target === field()) typed = target.value;
});

document.addEventListener("htmx:beforeRequest", ({ detail: { elt } }) => {
  if (elt.id === "talk") sent = typed = field().value;
  if (elt.id === "log-latest") document.getElementById("log-search").value = "";
});

document.addEventListener("htmx:afterRequest", ({ detail: { elt, target, xhr } }) => {
  if (![200, 204].includes(xhr.status) || !["talk", "running-log"].includes(target.id)) return;
  document.getElementById("running-log")?.scrollTo(0, 0);
  if (elt.id !== "talk") return;
  field().value = typed.startsWith(sent) ? typed.slice(sent.length) : typed;
  field().focus();
  document.getElementById("log-latest")?.click();
});
