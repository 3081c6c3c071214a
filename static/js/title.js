// While a region has a question for the reader (`data-asking`), the tab's title says so, in the words of its `data-alert`.

const title = document.title;

function retitle() {
  const region = document.querySelector('[data-asking]:not([data-asking=""])');
  document.title = region ? `▶ ${region.dataset.alert} · ${title}` : title;
}

document.addEventListener("morphed", retitle);
retitle();
