import { expect, test } from "vitest";
import { SAVE } from "./format.ts";
import { actionOf, keyName, rebind } from "./preferences.ts";
import { Store } from "./store.ts";
import { shelf } from "./testing/shelf.ts";

const quieten = ({ settings }) => void Object.assign(settings, { volume: 0.1 });

test.each(['{"version":1,"settings":{"vol', "null", "", '{"version":1,"missions":[3]}', '{"settings":{}}'])(
  "damaged data (%j) is set aside, beside any that was before",
  (text) => {
    const storage = shelf({ "deflection.save": text, "deflection.save.damaged-1": "older" });
    const store = new Store(SAVE, () => storage);
    store.update(quieten);
    expect(store.notice).toContain("deflection.save.damaged-2");
    expect(storage.stored).toMatchObject({ "deflection.save.damaged-1": "older", "deflection.save.damaged-2": text });
    expect(new Store(SAVE, () => storage)).toMatchObject({ save: { settings: { volume: 0.1 } }, notice: undefined });
  },
);

test.each([
  ["a newer release's save", '{"version":3}', {}, "newer Deflection"],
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
  const storage = { ...shelf({ "deflection.save": text }), ...faults };
  const store = new Store(SAVE, () => storage);
  store.update(quieten);
  expect([store.save.settings.volume, storage.stored]).toEqual([0.1, { "deflection.save": text }]);
  expect(store.notice).toContain(notice);
});

test("two tabs do not undo each other", () => {
  const storage = shelf();
  const [first, second] = [new Store(SAVE, () => storage), new Store(SAVE, () => storage)];
  first.update(({ endless }) => Object.assign(endless, { normal: { score: 9, wave: 1 } }));
  second.update(quieten);
  expect(new Store(SAVE, () => storage).save).toMatchObject({
    endless: { normal: { score: 9 } },
    settings: { volume: 0.1 },
  });
});

test("rebinding to a key in use swaps the two, and an arrow can be given other work", () => {
  const { settings } = new Store(SAVE, shelf).save;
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
