/** The part of the browser's storage that the page uses, over a plain object. */
export function memoryStorage(stored = {}) {
  return {
    stored,
    getItem: (key) => stored[key] ?? null,
    setItem: (key, text) => void Object.assign(stored, { [key]: text }),
    removeItem: (key) => void delete stored[key],
    key: (index) => Object.keys(stored)[index],
    get length() {
      return Object.keys(stored).length;
    },
  };
}
