// What is sent twice by accident is done once. The server knows a repeat by its `Sending`, which changes at each answer.

let sending = Math.random();

document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers.Sending = sending));
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  xhr.addEventListener("readystatechange", () => {
    const isAnswered = xhr.readyState === xhr.HEADERS_RECEIVED && xhr.status < 500;
    if (isAnswered && requestConfig.verb === "post") sending = Math.random();
  });
});

// On a quick line the answer comes between the halves of a double click, and can put another button under the pointer.
// A phone also counts two quick taps on neighbouring buttons as double, so the second must fall where the first did.
// Whoever types between two clicks means both.
const SAME_SPOT_PX = 15;
let lastClick = null;

document.addEventListener("input", () => (lastClick = null));
document.addEventListener("click", (event) => {
  const isSameSpot = lastClick && Math.hypot(event.x - lastClick.x, event.y - lastClick.y) < SAME_SPOT_PX;
  const isDouble = lastClick && event.detail > 1 && (event.pointerType !== "touch" || isSameSpot);
  lastClick = event;
  const button = event.target.closest("button:not([data-repeats])");
  const sends = button && (button.matches("[hx-post]") || (button.form && button.type === "submit"));
  if (!sends || !isDouble) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
