import { fstatSync, writeFileSync } from "node:fs";
import { whyNotWritten } from "./file.ts";

function fail(error: NodeJS.ErrnoException): never {
  // A closed pipe, as after `| head`, is no failure of ours.
  if (error.code === "EPIPE") process.exit();
  console.error(`Standard output was not written: ${whyNotWritten(error)}`);
  process.exit(1);
}

process.stdout.on("error", fail);
// With nowhere to send progress and warnings, the work still goes on.
process.stderr.on("error", () => {});

/** Writes a line to standard output, or ends the command. So write files first. */
export function print(text: string): void {
  try {
    // Node's stream takes a short write to a file, as on a disk that fills, for a whole one.
    if (fstatSync(1).isFile()) writeFileSync(1, `${text}\n`);
    else process.stdout.write(`${text}\n`);
  } catch (error) {
    fail(error as NodeJS.ErrnoException);
  }
}

export function printJson(value: object): void {
  print(JSON.stringify(value, null, 2));
}
