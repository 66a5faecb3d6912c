import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { BUILT_COMMAND, workFolder } from "./testing/command.ts";
import { lowQuality, press, saved, sceneName, visit } from "./testing/visit.ts";

const { folder, file, ...built } = workFolder();
const command = (...words) => built.command("evaluate", ...words);

/** A weaving drive, at ten frames a second. */
function drive(header, frames, timeOf = (frame) => frame / 10) {
  const place = (t) => [8 * t + 9 * Math.sin(0.71 * t), 0, 14 * Math.sin(0.43 * t)].map((metres) => metres.toFixed(2));
  return [header, ...Array.from({ length: frames }, (_, frame) => [timeOf(frame), ...place(frame / 10)])].join("\n");
}
const FRAMES = drive("frame,x,y,z", 400, (frame) => frame);
file("frames.csv", FRAMES);
mkdirSync(join(folder, "logs"));
for (const name of ["a.csv", "b.csv"]) file(`logs/${name}`, drive("t,x,y,z", 300));

test("evaluate adds up a folder's files, for built-in predictors and a user's own", () => {
  file(
    "still.js",
    `export const apiVersion = 1;
     export default ({ position }) => ({ forecast: () => ({ path: (_, out) => Object.assign(out, position) }) });`,
  );
  const flags = ["--size", "2,2,3", "--distance", "60", "--speeds", "40,120", "--json"];
  const one = JSON.parse(command("logs/a.csv", "--predictors", "direct,turn", ...flags).stdout);
  const both = JSON.parse(command("logs", "--predictors", "still.js,turn", ...flags).stdout);
  const counts = ({ results }, times) => results.map(({ speed, shots, hits }) => [speed, times * shots, times * hits]);
  expect(counts(both, 1)).toEqual(counts(one, 2));
  expect(both.results.map(({ predictor }) => predictor)).toEqual(["still.js", "still.js", "turn", "turn"]);
  expect(both).toMatchObject({ version: 1, size: [2, 2, 3], recordings: [{ duration: 29.9 }, { up: "y" }] });
  expect(both.recommendation.call).toMatch(/createGunner\(\{ speed: \d+, predictor: "turn"/);
});

test.each([
  [["frames.csv"], 'frames.csv: "frame" counts frames, and the file does not say how many make a second. Give --fps'],
  [["none.csv"], "none.csv: no such file"],
  [["huge.csv"], "huge.csv: the file is over the limit of 500 MB"],
  [["logs", "--predictors", "lineer"], 'did you mean "linear"?'],
  [["logs", "--size", "1,2"], "a width, a height and a length"],
])("evaluate %j is refused with its cause", (words, message) => {
  file("huge.csv", "");
  if (words[0] === "huge.csv") truncateSync(join(folder, "huge.csv"), 600e6);
  expect(command(...words)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("a folder's JSON and GPX are read and its scenario is not, and so is standard input", () => {
  const steps = [0, 1, 2, 3];
  const log = JSON.stringify({ log: steps.map((t) => ({ t, pos: { x: 5 * t, y: 2 } })) });
  const points = steps.map((t) => `<trkpt lat="48" lon="11.000${t}"><time>2024-05-01T10:00:0${t}Z</time></trkpt>`);
  mkdirSync(join(folder, "mixed"));
  file("mixed/a.json", log);
  file("mixed/b.gpx", `<gpx><trk><trkseg>${points.join("")}</trkseg></trk></gpx>`);
  file("mixed/scene.json", readFileSync("assets/scenarios/anti-air.json"));
  const words = [BUILT_COMMAND, "evaluate", "mixed", "-", "--check", "--json"];
  const { stdout, stderr } = spawnSync(process.execPath, words, { cwd: folder, input: log, encoding: "utf8" });
  expect(stderr).toContain("scene.json: passed over");
  expect(JSON.parse(stdout).recordings.map(({ pathLength }) => Math.round(pathLength))).toEqual([15, 22, 15]);
});

test("Ctrl-C gives a report that says that it is partial", async () => {
  file("long.csv", drive("t,x,y,z", 20_000));
  file(
    "loud.js",
    `export const apiVersion = 1;
     console.log("started");
     export default ({ position }) => ({ forecast: () => ({ path: (_, out) => Object.assign(out, position) }) });`,
  );
  const words = ["long.csv", "--predictor", "loud.js", "--speeds", "40:200:4", "--json"];
  const child = spawn(process.execPath, [BUILT_COMMAND, "evaluate", ...words], { cwd: folder });
  await once(child.stderr, "data");
  child.kill("SIGINT");
  const [report, [status]] = await Promise.all([text(child.stdout), once(child, "exit")]);
  expect({ status, report: JSON.parse(report) }).toMatchObject({ status: 130, report: { partial: true } });
});

test("a dropped recording asks for what it lacks, gives the command's figures, and opens a miss", async () => {
  const { page, problems } = await visit("#/sandbox", { prepare: lowQuality });
  const before = await sceneName(page);
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "frames.csv"));
    dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  }, FRAMES);
  expect(await page.getByRole("alert").textContent()).toContain('"frame" counts frames');
  await page.getByLabel("Frames a second").fill("10");
  await page.keyboard.press("Enter");
  await page.waitForSelector("[data-job=done]");
  const csv = readFileSync(await saved(page, "Save CSV"), "utf8");
  expect(csv).toBe(`\uFEFF${command("frames.csv", "--fps", "10", "--csv").stdout}`);
  expect(await page.locator("[data-advice]").textContent()).toContain("Recommended: ");
  expect(await sceneName(page)).toBe(before);

  await page.getByTitle("linear at 40 m/s").click();
  const widest = page.getByRole("region", { name: "Misses" }).getByTitle("frames.csv").first();
  const metres = await widest.locator("b").textContent();
  await widest.click();
  const inspector = await page.getByRole("region", { name: "Inspector" }).textContent();
  expect(inspector).toContain(`Missed by ${metres}`);
  expect(inspector).toContain("Prediction caused it");
  expect(await sceneName(page)).toBe("frames.csv");
  await press(page, "Back");
  await widest.waitFor();

  await page.getByLabel("Distance", { exact: true }).fill("50");
  await page.keyboard.press("Enter");
  await page.getByText("Out of date: the setup changed").waitFor();
  await page.reload();
  await press(page, "evaluate");
  expect(await page.locator("[data-ran-on]").textContent()).toBe("Run on frames.csv.");
  expect(readFileSync(await saved(page, "Save CSV"), "utf8")).toBe(csv);
  expect(problems).toEqual([]);
});
