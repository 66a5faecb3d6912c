import { expect, inject, test } from "vitest";
import { lowQuality, visit } from "./testing/visit.ts";

const count = (page, name) =>
  expect.poll(async () => Number(new RegExp(`${name}: (\\d+)`).exec(await page.textContent("output"))?.[1]), {
    timeout: 200_000,
  });

test("the example opens from the title, scores hits, builds and removes a tower, and leads back", async () => {
  const { page, problems } = await visit("#/", { prepare: lowQuality });
  await page.getByRole("link", { name: /^Example/ }).click();
  await page.waitForURL("**/tower-defence.html");
  await count(page, "Hits").toBeGreaterThanOrEqual(3);
  await count(page, "Towers").toBe(3);

  // The second click lands on the tower that the first one built.
  await page.mouse.click(400, 440);
  await count(page, "Towers").toBe(4);
  await page.mouse.click(400, 425);
  await count(page, "Towers").toBe(3);

  await page.getByRole("link", { name: /Deflection/ }).click();
  await page.getByRole("link", { name: /^Sandbox/ }).waitFor();
  expect([page.url(), problems]).toEqual([inject("site"), []]);
});
