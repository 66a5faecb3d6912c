import { expose } from "comlink";
import { readReplay } from "../../runner/replay/file.ts";
import { type Verdict, verifyReplay } from "../../runner/replay/verify.ts";
import { prepare, runOptionsInWorker } from "../worker-run-options.ts";

const api = {
  prepare,
  async verify(file: Uint8Array): Promise<Verdict> {
    return verifyReplay(await readReplay(file, "The replay"), await runOptionsInWorker());
  },
};

export type VerifyWorker = typeof api;

expose(api);
