// In an LMS's frame, a browser that blocks third-party cookies may throw at any use of storage.
// What the pages keep there then lasts only as long as the page.
class PageStorage {
  getItem(key) { return this[key] ?? null; }
  setItem(key, value) { this[key] = String(value); }
  removeItem(key) { delete this[key]; }
}

for (const name of ["localStorage", "sessionStorage"]) {
  try {
    window[name];
  } catch {
    Object.defineProperty(window, name, { value: new PageStorage() });
  }
}
