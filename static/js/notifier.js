// The service worker behind notifications. It handles no request: a tap only leads back to the page that asked.

async function leadTo(address) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  await (pages.find((page) => page.url === address)?.focus() ?? clients.openWindow(address));
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(leadTo(event.notification.data));
});
