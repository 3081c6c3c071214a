// Brings new HTML into the page without disturbing the reader: what is typed, open, focused or scrolled stays.

const typedIn = new WeakSet();
document.addEventListener("input", (event) => typedIn.add(event.target));

/** Once a form has been accepted, its fields follow the server again. */
export function settle(form) {
  for (const field of form.elements) typedIn.delete(field);
}

function isTheReaders(attribute, element) {
  if (attribute === "open") return true;
  const field = element.closest("select") ?? element;
  if (!["value", "checked", "selected"].includes(attribute)) return false;
  return typedIn.has(field);
}

/** A region that carries `data-version` is never replaced by an older one. */
export function morph(region, fresh) {
  if (Number(fresh.dataset.version) < Number(region.dataset.version)) return [];
  const nodes = Idiomorph.morph(region, fresh, {
    callbacks: {
      beforeNodeMorphed: (old, next) => !(old.matches?.("li") && old.isEqualNode(next)),
      beforeAttributeUpdated: (attribute, element) => !isTheReaders(attribute, element),
    },
  });
  for (const node of nodes) {
    if (node instanceof Element) htmx.process(node);
  }
  document.dispatchEvent(new Event("morphed"));
  return nodes;
}
