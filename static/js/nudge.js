// While the reader's question is on this page but scrolled out of sight, a button says so and leads to it.

const nudge = document.getElementById("nudge");
const question = () => document.querySelector('[data-asking]:not([data-asking=""]) :is(.question, .urgent)');

const watcher = new IntersectionObserver((sightings) => (nudge.hidden = sightings.at(-1).isIntersecting), {
  rootMargin: "-60px 0px",
});

function watch() {
  const card = question();
  watcher.disconnect();
  if (!card) return (nudge.hidden = true);
  nudge.textContent = card.closest("[data-asking]").dataset.alert;
  watcher.observe(card);
}

nudge.addEventListener("click", () => question()?.scrollIntoView({ block: "center" }));
document.addEventListener("morphed", watch);
watch();
