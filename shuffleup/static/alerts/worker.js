// @ts-nocheck: a service worker has other globals than the pages that these scripts are checked as.
// Shows what the server pushes. It caches nothing, and handles no request.
// Optional throughout: only a browser that has push runs it.

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, tag, path } = event.data.json();
  event.waitUntil(
    self.registration.showNotification(title, { body, tag, data: path, renotify: true, vibrate: [300, 120, 300] }),
  );
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const address = new URL(event.notification.data, self.location.origin).href;
  event.waitUntil(
    self.clients
      .matchAll({ type: "window", includeUncontrolled: true })
      .then((pages) => pages.find((page) => page.url === address)?.focus() ?? self.clients.openWindow(address)),
  );
});
