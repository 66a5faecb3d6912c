import { expect, test } from "vitest";
import { SAVE } from "./format.ts";
import { actionOf, keyName, padActionOf, rebind, rebindButton, rebindMouse } from "./preferences.ts";
import { Store } from "./store.ts";
import { memoryStorage } from "./testing/memory-storage.ts";

const quieten = ({ settings }) => void Object.assign(settings, { volume: 0.1 });

test.each(['{"version":1,"settings":{"vol', "null", "", '{"version":1,"missions":[3]}', '{"settings":{}}'])(
  "damaged data (%j) is set aside, beside any that was before",
  (text) => {
    const storage = memoryStorage({ "deflection.save": text, "deflection.save.damaged-1": "older" });
    const store = new Store(SAVE, () => storage);
    store.update(quieten);
    expect(store.notice).toContain("deflection.save.damaged-2");
    expect(storage.stored).toMatchObject({ "deflection.save.damaged-1": "older", "deflection.save.damaged-2": text });
    expect(new Store(SAVE, () => storage)).toMatchObject({ save: { settings: { volume: 0.1 } }, notice: undefined });
  },
);

test.each([
  ["a newer release's save", '{"version":4}', {}, "newer Deflection"],
  [
    "damaged data that there is no room to copy",
    "{",
    {
      setItem: () => {
        throw new Error("quota");
      },
    },
    "not letting",
  ],
])("%s is left alone, and the game plays on", (_, text, faults, notice) => {
  const storage = { ...memoryStorage({ "deflection.save": text }), ...faults };
  const store = new Store(SAVE, () => storage);
  store.update(quieten);
  expect([store.save.settings.volume, storage.stored]).toEqual([0.1, { "deflection.save": text }]);
  expect(store.notice).toContain(notice);
});

test("full storage is tried again at the next change, which then stores both", () => {
  const storage = memoryStorage({ "deflection.save": '{"version":2}' });
  const { setItem } = storage;
  const store = new Store(SAVE, () => storage);
  storage.setItem = () => {
    throw new Error("quota");
  };
  store.update(quieten);
  expect(store.notice).toContain("not letting");
  storage.setItem = setItem;
  store.update(({ settings }) => Object.assign(settings, { quality: "low" }));
  expect(new Store(SAVE, () => storage).save.settings).toMatchObject({ volume: 0.1, quality: "low" });
  expect(store.notice).toBeUndefined();
});

test("two tabs do not undo each other", () => {
  const storage = memoryStorage();
  const [first, second] = [new Store(SAVE, () => storage), new Store(SAVE, () => storage)];
  first.update(({ endless }) => Object.assign(endless, { normal: { score: 9, wave: 1 } }));
  second.update(quieten);
  expect(new Store(SAVE, () => storage).save).toMatchObject({
    endless: { normal: { score: 9 } },
    settings: { volume: 0.1 },
  });
});

test("rebinding to a key in use swaps the two, and an arrow can be given other work", () => {
  const { settings } = new Store(SAVE, memoryStorage).save;
  rebind(settings, "forward", "KeyS");
  rebind(settings, "fire", "ArrowUp");
  expect(["KeyS", "KeyW", "ArrowUp", "ArrowLeft", "Space"].map((code) => actionOf(settings, code))).toEqual([
    "forward",
    "back",
    "fire",
    "left",
    undefined,
  ]);
  expect([keyName(settings, "fire"), keyName(settings, "weapon2")]).toEqual(["Arrow Up", "2"]);
});

test("a key is named by what it typed, where the browser cannot say what is printed on it", () => {
  const { settings } = new Store(SAVE, memoryStorage).save;
  rebind(settings, "fire", "KeyM", ",");
  rebind(settings, "zoom", "Space", " ");
  expect([keyName(settings, "fire"), keyName(settings, "zoom")]).toEqual([",", "Space"]);
});

test("buttons of the mouse and the pad swap as keys do, and a change to one save leaves the defaults alone", () => {
  const { settings } = new Store(SAVE, memoryStorage).save;
  expect([rebindMouse(settings, "fire", 2), rebindMouse(settings, "forward", 1)]).toEqual(["zoom", "overhead"]);
  expect(settings.mouse).toEqual({ 0: "zoom", 1: "forward", 2: "fire" });
  expect([rebindButton(settings, "fire", 6), rebindButton(settings, "overhead", 0)]).toEqual(["zoom", undefined]);
  expect([0, 6, 7, 12].map((button) => padActionOf(settings, button))).toEqual(["overhead", "fire", "zoom", undefined]);
  expect(new Store(SAVE, memoryStorage).save.settings).toMatchObject({ mouse: { 0: "fire" }, pad: { buttons: {} } });
});
