import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { lowQuality, press, visit } from "./testing/visit.ts";

const ROWS = Array.from({ length: 80 }, (_, step) => [100 + step / 2, 4 * step, 0, 9 * Math.sin(step / 5)]);
const TABLE = ["t,x,y,z", ...ROWS].join("\n");
const GUESSER = `export const apiVersion: number = 1;
  const spread = 30 + 10 * Math.random();
  export default ({ position }) => ({
    forecast() {
      const guess = { ...position, x: position.x + spread * Math.random() };
      return { path: () => guess };
    },
  });`;

const drop = (page, files) =>
  page.evaluate(
    (files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );

/** Pixels of it that are scrolled out of the panel. */
const hidden = (part) =>
  part.evaluate((element) => {
    const [own, sheet] = [element, element.closest(".sheet")].map((each) => each.getBoundingClientRect());
    return Math.floor(Math.max(0, sheet.top - own.top, own.bottom - sheet.bottom));
  });

test("files dropped on the title go where they belong, and a random predictor's miss is the one listed", async () => {
  const { page, problems } = await visit("#/", { prepare: lowQuality });
  await page.setViewportSize({ width: 1280, height: 720 });
  await drop(page, { "shot.png": [137, 80, 78, 71, 0] });
  expect(await page.getByRole("alert").textContent()).toContain("shot.png: this is not a scenario");
  await drop(page, { "laps.csv": TABLE, "guess.ts": GUESSER, "notes.md": "Nothing here." });
  await page.waitForSelector("[data-job=done]");
  expect(await page.getByRole("alert").textContent()).toContain("notes.md: this is not a scenario");
  expect(await hidden(page.getByRole("region", { name: "What was understood" }))).toBe(0);
  expect(await hidden(page.locator("[data-advice]"))).toBe(0);

  for (const name of ["code", "Run here", "evaluate"]) await press(page, name);
  await page.getByLabel("Speeds").fill("60");
  await page.getByLabel("Distance", { exact: true }).fill("100,5");
  await press(page, "yours");
  await press(page, "Run");
  await page.getByText("shot at from 100.5 m").waitFor();
  await page.getByTitle("predictor.js at 60 m/s").click();
  const misses = page.getByRole("region", { name: "Misses" });
  await expect.poll(() => hidden(misses), { timeout: 200_000 }).toBe(0);
  const miss = misses.getByTitle("laps.csv").nth(3);
  const [metres, time] = (await miss.textContent()).split(" at ");
  await miss.click();
  expect(await page.getByRole("region", { name: "Inspector" }).textContent()).toContain(
    `Missed by ${metres}, fired at ${time} of the recording`,
  );
  await press(page, "Back");
  expect(await hidden(misses)).toBe(0);

  await drop(page, { download: readFileSync("src/app/released/replay-1.replay"), "notes.md": "Nothing here." });
  await page.locator("[data-verified]").waitFor({ state: "attached" });
  await page.getByRole("alert").getByText("notes.md").waitFor();
  expect(problems).toEqual([]);
});
