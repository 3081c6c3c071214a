// While a region has a question for the reader (`data-asking`), the tab's title says so, in the words of its `data-alert`.

const AFTER_THE_FRAME_MS = 100;
const title = document.title;

function retitle() {
  const region = document.querySelector('[data-asking]:not([data-asking=""])');
  document.title = region ? `▶ ${region.dataset.alert} · ${title}` : title;
}

// A new title has the browser paint its own window, which would hold up the question.
document.addEventListener("morphed", () => (document.hidden ? retitle() : setTimeout(retitle, AFTER_THE_FRAME_MS)));
retitle();
