import { readdirSync, readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import Ajv from "ajv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../io/error.ts";
import { changed } from "./change.ts";
import { describeFormat } from "./json-schema.ts";
import { packLink, readLink } from "./link.ts";
import { readScenario } from "./read.ts";
import { anyScenario } from "./testing/arbitrary.ts";
import { writeScenario } from "./write.ts";

const seeded = { seed: 6, numRuns: 150 };
const files = ["scenarios", "missions"].flatMap((folder) =>
  readdirSync(`assets/${folder}`).map((file) => `assets/${folder}/${file}`),
);
const read = (file) => readScenario(readFileSync(file), file);
const corner = read("assets/scenarios/corner.json");
const linkOf = (text) => `1.${deflateSync(text).toString("base64url")}`;
const meetsSchema = new Ajv({ strict: false }).compile(describeFormat());

test("any scenario comes back whole from its file and its link, and its file meets the JSON Schema", async () => {
  const comesBack = async (scenario) => {
    expect(readScenario(writeScenario(scenario), "written")).toEqual(scenario);
    expect(await readLink(await packLink(scenario))).toEqual(scenario);
    expect(meetsSchema(JSON.parse(writeScenario(scenario))), JSON.stringify(meetsSchema.errors)).toBe(true);
  };
  await fc.assert(fc.asyncProperty(anyScenario, comesBack), seeded);
  for (const file of files) await comesBack(read(file));
});

test("a file of version 1 is refused a newer setting that would not be obeyed", () => {
  const tanks = [{ team: "blue", position: [0, 0], gunner: { burstInterval: 0.1 } }];
  expect(() => readScenario(JSON.stringify({ version: 1, tanks }), "old")).toThrow(/burstInterval needs a burst/);
});

test("a written file leaves out the defaults", () => {
  expect(JSON.parse(writeScenario(corner)).tanks[0]).toEqual({
    team: "blue",
    position: [0, 0],
    heading: 90,
    gunner: { speed: 36 },
  });
});

test("the published JSON Schema is the reader's own, and catches what it does", async () => {
  await expect(`${JSON.stringify(describeFormat(), null, 2)}\n`).toMatchFileSnapshot(
    "../../assets/scenario.schema.json",
  );
  const withGunner = (gunner) => meetsSchema({ version: 1, tanks: [{ team: "a", position: [0, 0], gunner }] });
  expect([{}, { sped: 3 }, { speed: -1 }, { predictor: "linar" }].map(withGunner)).toEqual([true, false, false, false]);
});

test("a link that is cut off anywhere says so", async () => {
  const link = await packLink(corner);
  for (let length = 0; length < link.length; length++)
    await expect(readLink(link.slice(0, length)), `${length}`).rejects.toThrow("is cut off or damaged");
});

test("whatever is done to a link, it gives the same scene or a message", async () => {
  const link = await packLink(corner);
  const property = fc.asyncProperty(
    fc.nat(link.length),
    fc.nat(4),
    fc.string({ unit: "binary", maxLength: 3 }),
    async (at, cut, added) => {
      const outcome = await readLink(link.slice(0, at) + added + link.slice(at + cut)).catch((error) => error);
      if (!(outcome instanceof InputError)) expect(outcome).toEqual(corner);
    },
  );
  await fc.assert(property, { ...seeded, numRuns: 400 });
});

test.each([
  ["ends a sentence", (link) => `${link}).`],
  ["was wrapped by mail", (link) => `${link.slice(0, 60)}%0D%0A${link.slice(60, 130)} ${link.slice(130)}%3E`],
])("a link that %s still opens", async (_, mangle) => {
  expect(await readLink(mangle(await packLink(corner)))).toEqual(corner);
});

test.each([
  ["unpacks to 100 MB", () => linkOf(Buffer.alloc(1e8, " ")), "unpacks to more than the limit of 16 MB"],
  ["is too long", () => `1.${"A".repeat(2e6)}`, "over the limit"],
  ["is newer", () => "2.abc", "newer Deflection"],
  ["carries code", () => linkOf('{"version":1,"tanks":[],"predictor":"alert(1)"}'), "predictor is not a setting"],
])("a link that %s is refused", async (_, make, message) => {
  await expect(readLink(make())).rejects.toThrow(message);
});

test("a change is held to the file's rules, and leaves the original alone", () => {
  const speed = ["tanks", 0, "gunner", "speed"];
  expect(
    [changed(corner, [speed, 50]), changed(corner, [speed, undefined]), corner].map(
      ({ tanks }) => tanks[0].gunner.speed,
    ),
  ).toEqual([50, undefined, 36]);
  expect(changed(corner, [["tanks", 0], undefined]).tanks).toEqual([corner.tanks[1]]);
  expect(() => changed(corner, [speed, 0])).toThrow("tanks[0].gunner.speed must be at least 1, not 0");
});
