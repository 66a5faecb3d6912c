import { InputError } from "../../io/error.ts";
import { readScenario } from "../read.ts";
import { HUGE_FILES } from "./huge-files.ts";

function outcomeOf(name) {
  const [write] = HUGE_FILES[name];
  try {
    return `${readScenario(Buffer.from(write()), "f").tanks.length} tanks`;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

// Run as a process of its own, under a heap limit. It prints what came of each file that its arguments name.
console.log(JSON.stringify(process.argv.slice(2).map(outcomeOf)));
