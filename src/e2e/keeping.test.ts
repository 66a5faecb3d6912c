import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { lowQuality, openFile, press, visit, waitForNumber } from "./testing/visit.ts";

const fixture = (name) => readFileSync(`src/app/released/${name}`, "utf8");

const ASKS_FOR_CODE = JSON.stringify({
  version: 1,
  name: "Asks",
  tanks: [
    { team: "blue", position: [0, 0], gunner: { predictor: "custom" } },
    { team: "red", position: [90, 0], invulnerable: true },
  ],
});

test("dropped code waits to be run, and the editor's keys lose nothing", async () => {
  const { page, problems } = await visit("#/sandbox", { prepare: lowQuality });
  const editor = page.getByLabel("Predictor code");
  const versions = page.getByLabel("Earlier versions");
  await openFile(page, "theirs.js", 'throw new Error("it ran");');
  await editor.getByText("it ran").waitFor();
  await openFile(page, "asks.json", ASKS_FOR_CODE);
  await page.getByRole("alert").getByText("press Run here").waitFor();
  await press(page, "Run here");
  await page.getByRole("alert").getByText("predictor.js:1: Error: it ran").waitFor();

  await press(page, "Example");
  await editor.getByText("apiVersion").first().waitFor();
  await page.keyboard.press("Control+z");
  await editor.getByText("it ran").waitFor();
  expect(await page.locator("[data-scene]").textContent()).toBe("Asks");
  await press(page, "Example");
  await versions.selectOption({ index: 1 });
  await editor.getByText("it ran").waitFor();
  await press(page, "shots");
  await press(page, "code");
  await editor.click();
  await page.keyboard.press("Control+z");
  await editor.getByText("apiVersion").first().waitFor();
  await versions.selectOption({ label: '1 line: throw new Error("it ran");' });

  await editor.getByText("it ran").click();
  await page.keyboard.press("Tab");
  expect(await editor.textContent()).toBe('  throw new Error("it ran");');
  // The editor forgets an Escape after two seconds, which a busy machine can take between two keys.
  await page.evaluate(() => Object.assign(Date, { now: Number.bind(null, Date.now()) }));
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  expect(await page.locator(".code :focus").count()).toBe(0);

  const violated = page.evaluate(
    () =>
      new Promise((resolve) => {
        document.onsecuritypolicyviolation = ({ effectiveDirective }) => resolve(effectiveDirective);
        document.body.append(Object.assign(document.createElement("script"), { text: "document.title = ''" }));
      }),
  );
  expect(await violated).toBe("script-src-elem");
  expect(problems).toEqual([expect.stringContaining("Content Security Policy")]);
});

test("the last release's work moves to the database, where it stays until it is deleted, even when that is full", async () => {
  const stored = {
    ...JSON.parse(fixture("results-1.json")),
    "deflection.sandbox": JSON.parse(fixture("sandbox-2.json")),
  };
  const prepare = async (page) => {
    await page.addInitScript((stored) => {
      window.violations = [];
      addEventListener("securitypolicyviolation", ({ blockedURI }) => violations.push(blockedURI));
      navigator.storage.persist = async () => Object.assign(window, { askedToPersist: true });
      if (localStorage.length > 0) return;
      localStorage.setItem("deflection.save", '{"version":1,"settings":{"quality":"low"}}');
      for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, JSON.stringify(value));
    }, stored);
  };
  const { page, problems } = await visit("#/sandbox", { prepare });
  const button = (name) => page.getByRole("button", { name, exact: true });
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(["deflection.save"]);
  await press(page, "Pause");
  await press(page, "compare");
  await press(page, "gunners");
  await page.getByLabel("A: turn").waitFor();
  await button("Delete this result").dblclick();
  await button("Really delete this result").waitFor();

  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      IDBObjectStore.prototype.put = put;
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await press(page, "Pin the gunner as it is");
  await page.getByText("storage is full").waitFor();
  await press(page, "Delete this result");
  await press(page, "Really delete this result");
  await page.getByText("storage is full").waitFor({ state: "detached" });

  await press(page, "evaluate");
  const rows = Array.from({ length: 80 }, (_, step) => `${step},${Math.abs((step % 20) - 10) * 3},0,0`);
  const csv = { name: "to and fro.csv", mimeType: "text/csv", buffer: Buffer.from(`frame,x,y,z\n${rows.join("\n")}`) };
  await page.locator(".evaluate input[type=file]").setInputFiles(csv);
  await page.getByLabel("Frames a second").fill("4");
  await page.keyboard.press("Enter");
  const listMisses = async () => {
    await page.getByTitle("direct at 40 m/s").click();
    return page.getByRole("region", { name: "Misses" }).textContent();
  };
  const misses = await listMisses();
  await page.getByLabel("Distance", { exact: true }).fill("55");
  await page.keyboard.press("Enter");
  expect(await page.evaluate(() => [violations, askedToPersist])).toEqual([[], true]);

  await page.reload();
  await waitForNumber(page, "tick", 1);
  await press(page, "Pause");
  await press(page, "compare");
  await page.getByLabel("B: default").waitFor();
  expect(await page.locator(".result").count()).toBe(0);
  await press(page, "evaluate");
  await page.locator(".evaluate .files input[type=file]").setInputFiles(csv);
  await page.getByTitle("direct at 30 m/s").waitFor();
  expect(await page.getByLabel("Distance", { exact: true }).inputValue()).toBe("55");
  await page.getByLabel("Result", { exact: true }).selectOption({ index: 1 });
  await press(page, "Run it again");
  await page.waitForSelector("[data-job=running]", { state: "detached" });
  expect(await listMisses()).toBe(misses);

  await press(page, "mission");
  await press(page, "Start afresh");
  const hint = page.getByLabel("Hint for wave 1");
  await hint.fill("long ".repeat(70));
  await page.keyboard.press("Enter");
  await page.getByText("That change was not made").waitFor();
  expect([await hint.inputValue(), await hint.getAttribute("aria-invalid")]).toEqual(["long ".repeat(70), "true"]);
  await page.keyboard.press("Escape");
  expect(await hint.inputValue()).toBe("");

  await page.evaluate(() => location.assign("#/bench"));
  await page.getByRole("button", { name: "Sweep up to" }).click();
  await page.keyboard.press("Escape");
  await page.getByText("A sweep is running").waitFor();
  await press(page, "Stop it and leave");
  await page.getByRole("heading", { name: "Deflection" }).waitFor();
  expect(problems).toEqual([]);
});
