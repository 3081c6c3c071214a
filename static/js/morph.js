// Brings new HTML into the page without disturbing the reader: what is typed, open, focused or scrolled stays.

const typedIn = new WeakSet();
document.addEventListener("input", ({ target }) => {
  // Picking a radio button also changes the one that it unpicks.
  const changed = target.type === "radio" ? document.getElementsByName(target.name) : [target];
  for (const field of changed) if (field.form === target.form) typedIn.add(field);
});

/** Ticks a box, or unticks it, as the reader would have. */
export function choose(box, checked) {
  box.checked = checked;
  typedIn.add(box);
}

/** Once a form has been accepted, its fields follow the server again. */
export function settle(form) {
  for (const field of form.elements) typedIn.delete(field);
}

// `data-kept` marks what a script has added: a whole element if it is empty, or else the attributes that it names.
// What is `data-own` comes from the server once, and is then a script's.
const isKept = (node) => node.dataset?.kept === "";

function isTheReaders(attribute, element) {
  if (["open", "data-kept", ...(element.dataset?.kept?.split(" ") ?? [])].includes(attribute)) return true;
  const field = element.closest("select") ?? element;
  if (!["value", "checked", "selected"].includes(attribute)) return false;
  return typedIn.has(field);
}

/** A region that carries `data-version` is never replaced by an older one. */
export function morph(region, fresh) {
  if (Number(fresh.dataset.version) < Number(region.dataset.version)) return [];
  // A question that is over leaves nothing that was typed in it to the next.
  for (const form of region.querySelectorAll("[data-answered]")) if (!fresh.querySelector(`#${form.id}`)) form.remove();
  const unprocessed = new Set();
  const nodes = Idiomorph.morph(region, fresh, {
    callbacks: {
      afterNodeAdded: (node) => node instanceof Element && unprocessed.add(node),
      beforeNodeMorphed: (old, next) => !(next.matches?.("[data-same], [data-lazy], [data-own]") || (old.matches?.("li") && old.isEqualNode(next))),
      beforeNodeRemoved: (node) => !isKept(node),
      beforeAttributeUpdated: (attribute, element) => {
        if (attribute.startsWith("hx-")) unprocessed.add(element);
        return !isTheReaders(attribute, element);
      },
    },
  });
  for (const element of unprocessed) htmx.process(element);
  document.dispatchEvent(new CustomEvent("morphed", { detail: region.id }));
  return nodes;
}
