// What the command writes when pipes close, disks fill and Ctrl-C comes, and what users' modules can do to its results.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { BUILT_COMMAND, predictorText, withoutProgress, workFolder } from "./testing/command.ts";

const { folder } = workFolder();
const OLD = "an earlier result\n";
const TANKS = [
  { team: "blue", position: [0, 0], gunner: { reload: 0.2 } },
  { team: "red", position: [0, 120], invulnerable: true, driver: { kind: "circle" } },
];
const duel = (duration) => JSON.stringify({ version: 1, duration, tanks: TANKS });
const predictor = (before, body = "") =>
  predictorText(`${body}; const at = { ...t.position }; return { path: () => at };`, `${before}\n`);

async function underWay({ stderr }) {
  for (let said = ""; !said.includes("under way"); ) said += (await once(stderr, "data"))[0];
}

function folderWith(files) {
  const cwd = mkdtempSync(join(folder, "case-"));
  for (const [name, content] of Object.entries({ "duel.json": duel(10), ...files })) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  const define = `set -o pipefail; deflection() { "${process.execPath}" "${BUILT_COMMAND}" "$@"; }`;
  return {
    cwd,
    list: () => readdirSync(cwd).sort(),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    shell(line) {
      const { status, stdout, stderr } = spawnSync("bash", ["-c", `${define}; ${line}`], { cwd, encoding: "utf8" });
      return { status, stdout, stderr: withoutProgress(stderr) };
    },
    /** Presses Ctrl-C once a module has said that it is under way, or once `ready` has done its work. */
    async interrupt(line, ready = underWay) {
      const child = spawn(process.execPath, [BUILT_COMMAND, ...line.split(" ")], { cwd });
      const printed = text(child.stdout);
      await ready(child);
      child.kill("SIGINT");
      const [status] = await once(child, "close");
      return { status, stdout: await printed };
    },
  };
}
const onUnix = test.skipIf(process.platform === "win32");

onUnix("files are written though nothing reads the report, and can be read back even when unzipped past 16 MB", () => {
  const { cwd, shell, read } = folderWith({ "old.csv": OLD });
  expect(shell("deflection run duel.json --shots old.csv --record new.replay 2>&1 | true").status).toBe(0);
  expect(read("old.csv").split("\n").length).toBeGreaterThan(40);
  writeFileSync(join(cwd, "plain.replay"), gunzipSync(readFileSync(join(cwd, "new.replay"))) + " ".repeat(23e6));
  expect(shell("deflection replay plain.replay")).toMatchObject({ status: 0, stderr: "" });
});

onUnix("a write that is cut short leaves the old file, says why, and still gives the report", () => {
  const { shell, read, list } = folderWith({ "old.csv": OLD });
  const { status, stdout, stderr } = shell("ulimit -f 1; deflection run duel.json --shots old.csv --json");
  expect({ status, stderr }).toEqual({ status: 2, stderr: "old.csv: it is larger than this system allows\n" });
  expect(JSON.parse(stdout).shots).toBeGreaterThan(40);
  expect(read("old.csv")).toBe(OLD);
  expect(list()).toEqual(["duel.json", "old.csv"]);
});

onUnix("standard output that is cut short is a failure, with its reason", () => {
  const { shell } = folderWith({ "log.txt": "-".repeat(1000) });
  expect(shell("ulimit -f 1; deflection run duel.json >> log.txt")).toMatchObject({
    status: 1,
    stderr: "Standard output was not written: it is larger than this system allows\n",
  });
});

onUnix("a device is written to, and not replaced", () => {
  const { stdout } = folderWith({}).shell("deflection run duel.json --shots /dev/stdout | cat");
  expect(stdout).toMatch(/^scene,seed,[\s\S]*hash/);
});

onUnix("a run that Ctrl-C stops leaves the old file, and puts its part beside it", async () => {
  const loud = predictor("let calls = 0;", 'if (++calls === 300) console.log("under way")');
  const { interrupt, read } = folderWith({ "old.csv": OLD, "long.json": duel(86_400), "loud.js": loud });
  expect((await interrupt("run long.json --predictor loud.js --shots old.csv")).status).toBe(130);
  expect(read("old.csv")).toBe(OLD);
  expect(read("old.partial.csv")).toMatch(/^scene,seed,/);
});

onUnix("Ctrl-C during the check of a replay gives a report that is partial and not verified", async () => {
  const { cwd, shell, interrupt } = folderWith({});
  shell("deflection run duel.json --record a.replay && mkfifo pipe");
  // The command is listening by the time that it reads its file.
  const { status, stdout } = await interrupt("replay pipe --json", async (child) => {
    const feed = spawn("bash", ["-c", `exec 3>pipe; kill -STOP ${child.pid}; cat a.replay >&3`], { cwd });
    await once(feed, "close");
    setImmediate(() => child.kill("SIGCONT"));
  });
  expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 130, partial: true, verified: false });
});

onUnix("Ctrl-C in the middle of the only mover gives figures for the stretch that was done", async () => {
  const rows = Array.from({ length: 300_000 }, (_, row) => `${row / 10},${row},0,0`);
  const loud = predictor("let calls = 0;", 'if (++calls === 300) console.log("under way")');
  const { interrupt } = folderWith({ "long.csv": `t,x (m),y (m),z (m)\n${rows.join("\n")}`, "loud.js": loud });
  const { stdout } = await interrupt("evaluate long.csv --predictor loud.js --predictors auto --speeds 80");
  expect(stdout).toMatch(/Partial: these figures cover the first \d+ s of 1 mover\./);
});

test.each([
  ["a CommonJS neighbour", 'import state from "./state.cjs";'],
  [
    "a file that it requires",
    'import { createRequire } from "node:module"; const state = createRequire(import.meta.url)("./state.cjs");',
  ],
  ["a package", 'import state from "stateful";'],
  ["a neighbour that it imports dynamically", 'const { default: state } = await import("./state.ts");'],
  ["a global", "globalThis.state ??= { runs: 0 };"],
])("no run of a sweep sees what an earlier one left in %s, and what it prints stays out of the report", (_, source) => {
  const { cwd } = folderWith({
    "mine.js": predictor(`${source} process.stdout.write("run " + ++state.runs + "\\n");`),
    "state.cjs": "module.exports = { runs: 0 };",
    "state.ts": "export default { runs: 0 } as object;",
    "node_modules/stateful/package.json": '{ "type": "module", "main": "index.js" }',
    "node_modules/stateful/index.js": "export default { runs: 0 };",
  });
  const runs = availableParallelism() + 1;
  const words = `sweep duel.json --set seed=1:${runs}:1 --duration 1 --predictor mine.js --json`.split(" ");
  const { stdout, stderr } = spawnSync(process.execPath, [BUILT_COMMAND, ...words], { cwd, encoding: "utf8" });
  expect(stderr.match(/run \d+/g)).toEqual(Array(runs).fill("run 1"));
  expect(JSON.parse(stdout).results).toHaveLength(runs);
});
