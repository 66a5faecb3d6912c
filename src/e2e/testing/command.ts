import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";

export const BUILT_COMMAND = resolve("dist/cli/main.js");

/** A run that lasts ten seconds, as any may on a busy machine, reports its progress among its messages. */
export const withoutProgress = (stderr) => stderr.replace(/^(Running|\d+ runs on \d+ cores?:) \d+%\n/gm, "");

/** An empty folder that lasts for a file's tests, and ways to run the built command in it. */
export function workFolder() {
  const folder = mkdtempSync(join(tmpdir(), "deflection-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  // The test runner cannot stop a test that hangs while it blocks.
  const options = { encoding: "utf8", cwd: folder, timeout: 600_000 };
  function command(...words) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [BUILT_COMMAND, ...words], options);
    return { status, stdout, stderr: withoutProgress(stderr) };
  }
  function report(...words) {
    const { stdout, stderr } = command(...words, "--json");
    if (!stdout) throw new Error(`No report from ${words.join(" ")}: ${stderr}`);
    return JSON.parse(stdout);
  }
  /** Writes a file, and gives its name. */
  function file(name, text) {
    writeFileSync(join(folder, name), text);
    return name;
  }
  return { folder, command, report, file };
}

const moduleText = (method, body, before = "") =>
  `${before}export const apiVersion = 1;\nexport default (t) => ({ ${method}() {\n${body}\n} });`;

/** Each has its body on line 3, after the lines of `before`. */
export const predictorText = (body, before?) => moduleText("forecast", body, before);
export const driverText = (body, before?) => moduleText("steer", body, before);
