import { execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { RoomClient } from "../net/room-client.ts";
import { until } from "../net/testing/relay.ts";
import { BUILT_COMMAND, predictorText, workFolder } from "./testing/command.ts";

const { folder, command, report, file } = workFolder();

test("run reports on a preset, the same from the source as from the build", () => {
  const fromBuild = report("run", "crossing-patrol");
  expect(fromBuild).toMatchObject({
    version: 1,
    shots: 30,
    hits: 30,
    friendlyHits: 0,
    blocked: 0,
    ticks: expect.any(Number),
  });
  expect(fromBuild.maxArcError).toBeLessThan(0.02);
  const fromSource = spawnSync("npm run -s cli -- run crossing-patrol --json", { encoding: "utf8", shell: true });
  expect(JSON.parse(fromSource.stdout)).toEqual(fromBuild);
  expect(command("run", "crossing-patrol").stdout).toMatch(/hits +30 \(100\.0%\)/);
});

test("every preset scores hits, and none on a friend", () => {
  // In one process, since starting the command takes longer than most of these runs.
  const script = `
    import { readFileSync } from "node:fs";
    import { runScenario } from "deflection/sim";
    const reports = [];
    for (const name of ${JSON.stringify(readdirSync("assets/scenarios"))}) {
      const preset = JSON.parse(readFileSync("assets/scenarios/" + name, "utf8"));
      reports.push({ ...(await runScenario({ ...preset, duration: 60 })), name });
    }
    console.log(JSON.stringify(reports));`;
  const reports = JSON.parse(execSync("node --input-type=module", { input: script, encoding: "utf8" }));
  expect(reports.length).toBeGreaterThan(20);
  for (const { name, shots, hits, friendlyHits, blocked } of reports) {
    // The first three are there to show a gunner that misses, and in the last half of the shells are shot down.
    const least = /^(lead|corner|homing|point-defence)/.test(name) ? 0.4 : 0.5;
    expect.soft(hits / shots, name).toBeGreaterThan(name === "surfer.json" ? 0.3 : least);
    expect.soft({ friendlyHits, blocked }, name).toEqual({ friendlyHits: 0, blocked: 0 });
  }
});

test("run tells gunners apart, and says why one never fired", () => {
  const tanks = [0, 20].map((x) => ({ team: "a", position: [x, 0], gunner: { solver: "exact", speed: 60 - 2 * x } }));
  const scene = (name, ...gunners) =>
    file(name, JSON.stringify({ version: 1, duration: 6, tanks: [...gunners, { team: "b", position: [0, 90] }] }));
  expect(command("run", scene("both.json", ...tanks)).stdout).toMatch(
    /a 1, linear, exact: 3 of 3 hit\n +a 2, linear, exact: held fire/,
  );
  expect(command("run", scene("slow.json", tanks[1])).stderr).toBe(
    "No shot was fired. a 1, linear, exact: held fire. The shell cannot reach the target.\n",
  );
});

test("--seed replaces the file's seed", () => {
  const tanks = [
    { team: "a", position: [0, 0], gunner: { dispersion: 1 } },
    { team: "b", position: [0, 90] },
  ];
  file("seeded.json", JSON.stringify({ version: 1, seed: 7, duration: 4, tanks }));
  const [own, same, other] = [[], ["--seed", "7"], ["--seed", "8"]].map(
    (words) => report("run", "seeded.json", ...words).hash,
  );
  expect(same).toBe(own);
  expect(other).not.toBe(own);
});

test("range gives the same figures as JSON, CSV and a table", () => {
  const words = [
    "range",
    "--movers",
    "parked,circle",
    "--predictors",
    "direct",
    "turn",
    "--seeds",
    "2",
    "--duration",
    "20",
  ];
  const { version, results } = report(...words);
  expect([version, results.map(({ mover, predictor, rate }) => `${mover} ${predictor} ${Math.round(rate)}`)]).toEqual([
    1,
    ["parked direct 1", "parked turn 1", "circle direct 0", "circle turn 1"],
  ]);
  const [heading, first] = command(...words, "--csv").stdout.split("\n");
  expect([heading.slice(0, 26), first.split(",").slice(0, 4)]).toEqual([
    "mover,predictor,shots,hits",
    ["parked", "direct", `${results[0].shots}`, `${results[0].hits}`],
  ]);
  expect(command(...words).stdout).toMatch(/\| parked \| 100 \(\d+–100\) \|/);
});

const predictorFile = (name, body, before?) => `./${file(name, predictorText(body, before))}`;
const STANDING = "return { path: () => t.position };";

test("run and range take a predictor's file, which may import and log", () => {
  const example = resolve("assets/example-predictor.js");
  const hits = [example, "linear", "auto"].map(
    (predictor) => report("run", "crossing-patrol", "--predictor", predictor).hits,
  );
  expect(Math.min(...hits)).toBeGreaterThan(25);
  file("part.mjs", "export const note = 'from my code';");
  const chatty = predictorFile("chatty.mjs", STANDING, 'import { note } from "./part.mjs"; console.log(note);');
  const { stdout, stderr } = command("run", "crossing-patrol", "--predictor", chatty, "--json");
  expect([JSON.parse(stdout).hits, stderr]).toEqual([0, "from my code\n"]);
  const { results } = report(
    ..."range --movers parked,circle --predictors turn --seeds 1 --duration 20 --predictor".split(" "),
    chatty,
  );
  expect(results.map(({ predictor, rate }) => `${predictor} ${Math.round(rate)}`)).toEqual([
    "custom 1",
    "turn 1",
    "custom 0",
    "turn 1",
  ]);
});

test.each([
  [["run", "corner", "--predictor", predictorFile("throws.js", "t.no.such;")], "./throws.js:3: TypeError"],
  [["range", "--predictor", "./throws.js"], "./throws.js:3: TypeError"],
  [
    ["run", "corner", "--predictor", predictorFile("imports.mjs", "t.no.such;", 'import "node:fs";\n')],
    "./imports.mjs:4: TypeError",
  ],
  [["run", "corner", "--predictor", "./missing.js"], "./missing.js: no such file"],
  [["run", "corner", "--predictor", "lerned"], 'did you mean "learned"?'],
  [["range", "--predictors", "custom"], "needs its module"],
  [["run", "patrol"], 'did you mean "patrols"?'],
  [["run", "missing.json"], "missing.json: no such file"],
  [["run", "."], "a folder"],
  [["run", ""], "name is empty"],
  [["run"], "missing required argument"],
  [["run", "patrols", "--seed", "1.5"], "whole number"],
  [["rnu"], "Did you mean run?"],
  [["range", "--movers", "slalon"], 'did you mean "slalom"?'],
  [["range", "--json", "--csv"], "cannot be used with"],
  [["serve", "--port", "99999"], "from 0 to 65535"],
  [["serve", "--host", "127.0.0.1:80"], "with no port"],
  [["serve", "--origin", "example.com"], "such as https://example.com"],
])("%j exits with 2 and a message", (words, message) => {
  const { status, stdout, stderr } = command(...words);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test("serve gives the built page on loopback, and says when its port is busy", async () => {
  const server = spawn(process.execPath, [BUILT_COMMAND, "--port", "0"]);
  onTestFinished(() => void server.kill());
  const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(String(await once(server.stdout, "data")));
  expect(await (await fetch(address)).text()).toContain("<title>Deflection</title>");
  expect(command("serve", "--port", port)).toMatchObject({
    status: 1,
    stderr: `Port ${port} is in use. Choose another with --port; a browser keeps separate progress for each.\n`,
  });
});

test("serve has a relay, which checks missions and takes the origins that it is told of, until Ctrl-C", async () => {
  const flags = ["--host", "127.0.0.1", "--port", "0", "--origin", "https://game.example/play/"];
  const server = spawn(process.execPath, [BUILT_COMMAND, ...flags]);
  onTestFinished(() => void server.kill());
  const banner = String(await once(server.stdout, "data"));
  expect(banner).toContain("Only this computer can reach it");
  const url = `${/http:\S+/.exec(banner)[0].replace("http", "ws")}relay`;
  const [friend, stranger] = ["https://game.example", "https://other.example"].map(
    (origin) => new RoomClient({ url, name: "Ann", connect: () => new WebSocket(url, { origin }), onChange() {} }),
  );
  onTestFinished(() => friend.leave());
  await until(() => friend.state !== "connecting" && stranger.state !== "connecting");
  expect([friend.state, stranger.state]).toEqual(["open", "refused"]);
  friend.setGame({ mode: "hosted", scenario: '{ "version": 2, "tanks": [] }', difficulty: "easy" });
  expect(await until(() => friend.notice)).toContain('it has no "mission"');
  server.kill("SIGINT");
  expect(await once(server, "exit")).toEqual([0, null]);
});

// Each says when it is loaded, which is as a run starts. With eleven movers there are more runs than cores.
const cores = availableParallelism();
const announcing = Array.from({ length: Math.ceil(cores / 9) + 1 }, (_, index) => [
  "--predictor",
  predictorFile(`announces-${index}.js`, STANDING, 'console.log("started");'),
]);

test.each([
  ["run", ["run", "long.json", ...announcing[0]], 1, ({ hash }) => expect(hash).toBeNull()],
  [
    "range",
    ["range", "--seeds", "1", "--predictors", "custom", "--duration", "300", ...announcing.flat()],
    cores + 1,
    ({ results }) => {
      expect(results.length).toBeGreaterThan(0);
      expect(results.length).toBeLessThan(9 * announcing.length);
    },
  ],
])("Ctrl-C ends %s with a report of what was finished", async (_, words, starts, checkReport) => {
  file(
    "long.json",
    JSON.stringify({ ...JSON.parse(readFileSync("assets/scenarios/corner.json", "utf8")), duration: 86_400 }),
  );
  const child = spawn(process.execPath, [BUILT_COMMAND, ...words, "--json"], { cwd: folder, detached: true });
  const printed = text(child.stdout);
  let said = "";
  child.stderr.on("data", (data) => {
    said += data;
  });
  // One run has ended once more have started than there are cores.
  while ((said.match(/started/g)?.length ?? 0) < starts) await once(child.stderr, "data");
  // A terminal signals the whole group.
  process.kill(-child.pid, "SIGINT");
  const [status] = await once(child, "close");
  const report = JSON.parse(await printed);
  expect({ status, said, report }).toMatchObject({
    status: 130,
    said: expect.stringContaining("Stopped by Ctrl-C"),
    report: { partial: true },
  });
  checkReport(report);
});
