import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BENCHES, COMPARISONS, DRIVES, RANGES, SWEEPS } from "../jobs/result-formats.ts";
import { ResultLog } from "../jobs/result-log.ts";
import { EVALUATIONS } from "../screens/sandbox/evaluate/result-format.ts";
import { openWork } from "../work/work.ts";
import { memoryStorage } from "./testing/memory-storage.ts";
import { WorkStorage } from "./work-storage.ts";

const fixture = (name) => JSON.parse(readFileSync(new URL(`../released/${name}`, import.meta.url), "utf8"));
const settled = () => new Promise(setImmediate);

/** A browser with these values in localStorage, and a database that holds `room` characters. */
function browser(values = {}) {
  const local = memoryStorage(Object.fromEntries(Object.entries(values).map(([key, v]) => [key, JSON.stringify(v)])));
  const texts = new Map();
  const database = {
    room: Infinity,
    read: async () => [...texts],
    async write(key, text) {
      if (!text) return texts.delete(key);
      if ([...texts.values(), text].join("").length > database.room) throw new DOMException("", "QuotaExceededError");
      return texts.set(key, text);
    },
  };
  async function visit(faults = {}) {
    const storage = new WorkStorage({ ...database, ...faults }, () => local);
    await storage.load();
    await settled();
    return storage;
  }
  return { local, texts, database, visit };
}

const RELEASED = {
  ...fixture("results-1.json"),
  "deflection.results.evaluations": fixture("evaluations-1.json"),
  "deflection.sandbox": fixture("sandbox-2.json"),
};

test.each([Infinity, 0])(
  "work in localStorage opens whole, and leaves only if it has moved (room: %d)",
  async (room) => {
    const { local, database, visit } = browser({ ...RELEASED, "deflection.save": {} });
    database.room = room;
    await visit();
    const storage = await visit();
    for (const format of [COMPARISONS, SWEEPS, RANGES, DRIVES, BENCHES, EVALUATIONS])
      expect(new ResultLog(format, () => storage).results).toEqual(
        RELEASED[`deflection.results.${format.name}`].results,
      );
    expect(openWork(storage).store.save).toMatchObject({ ...RELEASED["deflection.sandbox"], version: 3 });
    if (room > 0) expect(Object.keys(local.stored)).toEqual(["deflection.save"]);
    else expect(Object.keys(local.stored)).toEqual(expect.arrayContaining(Object.keys(RELEASED)));
  },
);

test("what a tab of the last release stores after the move is put by, and replaces nothing", async () => {
  const { local, visit } = browser();
  openWork(await visit()).drafts.predictor.write("// new");
  const old = RELEASED["deflection.sandbox"];
  local.setItem("deflection.sandbox", JSON.stringify(old));
  openWork(await visit());
  expect(openWork(await visit()).store.save).toMatchObject({
    earlier: [old.scene, ...old.earlier],
    code: { predictor: { text: "// new", earlier: ["// unfinished (", "// before"] } },
    compare: { pinned: old.compare.pinned },
  });
});

test("a change and a deletion last though the page closes before the database has them", async () => {
  const { local, texts, visit } = browser();
  (await visit()).setItem("old", "text");
  const closing = await visit({ write: () => new Promise(() => {}) });
  closing.setItem("new", "text");
  closing.removeItem("old");
  await visit();
  expect([[...texts], local.stored]).toEqual([[["new", "text"]], {}]);
});

test("a full database says so, still deletes, and then takes what it refused", async () => {
  const { texts, database, visit } = browser();
  database.room = 10;
  const storage = await visit();
  for (const key of ["first", "second"]) storage.setItem(key, "12345678");
  await settled();
  expect(storage).toMatchObject({ notice: expect.stringContaining("full"), hasUnsavedWork: true });
  storage.removeItem("first");
  await settled();
  expect([...texts.keys()]).toEqual(["second"]);
  expect(storage).toMatchObject({ notice: undefined, hasUnsavedWork: false });
});

test("a database that could not be read is not written over, then or later", async () => {
  const { visit } = browser();
  (await visit()).setItem("key", "precious");
  const blind = await visit({ read: () => Promise.reject(new Error("busy")) });
  blind.setItem("key", "blank");
  expect([blind.getItem("key"), blind.notice]).toEqual(["blank", expect.stringContaining("not letting")]);
  expect((await visit()).getItem("key")).toBe("precious");
});
