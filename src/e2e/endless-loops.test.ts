import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { test } from "vitest";
import { BUILT_COMMAND, driverText, predictorText, withoutProgress, workFolder } from "./testing/command.ts";

// Each of these outlasts the five seconds that the command allows one call, so they run side by side.

const { folder, file } = workFolder();

async function command(line) {
  const child = spawn(process.execPath, [BUILT_COMMAND, ...line.split(" ")], { cwd: folder });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return { status, stdout, stderr: withoutProgress(stderr) };
}

function duels(count) {
  const tanks = Array.from({ length: count }, (_, n) => [
    { team: "blue", position: [20 * n - 300, 0], gunner: {} },
    { team: "red", position: [20 * n - 300, 30], driver: { kind: "custom" } },
  ]).flat();
  return file(`duels-${count}.json`, JSON.stringify({ version: 1, duration: 1, tanks }));
}

test.concurrent("only the time within one call counts against a module, however long the tick is", async ({
  expect,
}) => {
  // The first tick takes 7.5 s, a quarter of a second for each of thirty tanks.
  const waits = "if (t.time === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 250); return {};";
  const slow = file("slow.js", driverText(waits));
  expect(await command(`run ${duels(30)} --driver ${slow}`)).toMatchObject({ status: 0, stderr: "" });
});

const STANDING = "return { path: () => t.position };";
file("still.js", predictorText(STANDING));
file("loops.js", predictorText("for (;;);"));
file("hangs.js", predictorText(STANDING, "for (;;);"));
file("spins.js", driverText("for (;;);"));

test.concurrent.for([
  ["run corner --predictor ./loops.js", "loops.js"],
  ["range --predictor ./loops.js", "loops.js"],
  ["run corner --predictor ./hangs.js", "hangs.js"],
  [`run ${duels(1)} --predictor still.js --driver spins.js`, "spins.js"],
])("%s is stopped, and blames %s", async ([line, culprit], { expect }) => {
  const { status, stdout, stderr } = await command(line);
  expect(stderr).toMatch(new RegExp(`${culprit}: it was stopped after 5 s.*endless loop`));
  expect(stderr).not.toMatch(/\n\s+at /);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
});
