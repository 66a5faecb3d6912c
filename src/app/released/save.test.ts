import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ACTS } from "../../game/campaign/campaign.ts";
import { isUnlocked } from "../../game/campaign/progress.ts";
import { KEY_ACTIONS, SAVE } from "../storage/format.ts";
import { actionOf, buttonFor, keyFor, keyName, padActionOf } from "../storage/preferences.ts";
import { Store } from "../storage/store.ts";
import { memoryStorage } from "../storage/testing/memory-storage.ts";

const fixture = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const open = (save) => new Store(SAVE, () => memoryStorage({ "deflection.save": JSON.stringify(save) }));

test("progress of version 2 opens whole", () => {
  const save = JSON.parse(fixture("save-2.json"));
  expect(open(save)).toMatchObject({ save: { ...save, version: 3 }, notice: undefined });
});

test("progress of version 3 opens whole", () => {
  const save = JSON.parse(fixture("save-3.json"));
  expect(open(save)).toMatchObject({ save, notice: undefined });
});

test("marking a spot takes no key or button from a player of version 2", () => {
  const { settings } = open({ version: 2, settings: { keys: { fire: "KeyF" }, pad: { buttons: { zoom: 13 } } } }).save;
  expect([actionOf(settings, "KeyF"), padActionOf(settings, 13)]).toEqual(["fire", "zoom"]);
  expect(actionOf(settings, keyFor(settings, "mark"))).toBe("mark");
  expect(padActionOf(settings, buttonFor(settings, "mark"))).toBe("mark");
});

test("progress of version 1 is left as it is until something changes, and is then stored whole", () => {
  const text = fixture("save-1.json");
  const storage = memoryStorage({ "deflection.save": text });
  const store = new Store(SAVE, () => storage);
  expect(storage.stored).toEqual({ "deflection.save": text });
  store.update(() => {});
  expect(JSON.parse(storage.stored["deflection.save"])).toMatchObject({ ...JSON.parse(text), version: 3 });
});

test("a player who had won the duel finds the second act open, and one who had not does not", () => {
  const open9 = (won) => {
    const missions = Object.fromEntries(
      ACTS[0].slice(0, won).map(({ id }) => [id, { easy: { time: 60, accuracy: 0.5 } }]),
    );
    const { save } = open({ version: 1, missions });
    return ACTS[1].slice(0, 2).map((mission) => isUnlocked(save, mission));
  };
  expect([open9(8), open9(7)]).toEqual([
    [true, false],
    [false, false],
  ]);
});

test("what version 2 added takes nothing from a player of version 1", () => {
  const { settings } = open({ version: 1, settings: { volume: 0, keys: { fire: "ShiftLeft", overlay: "KeyZ" } } }).save;
  expect([actionOf(settings, "ShiftLeft"), actionOf(settings, "KeyZ")]).toEqual(["fire", "overlay"]);
  expect(new Set(KEY_ACTIONS.map((action) => keyName(settings, action))).size).toBe(KEY_ACTIONS.length);
  expect([settings.mouse[2], settings.musicVolume]).toEqual(["overhead", 0]);
});
