import { expose } from "comlink";
import { readReplay } from "../../../replay/file.ts";
import { type Verification, verifyReplay } from "../../../replay/verify.ts";
import { prepare, runOptionsInWorker } from "../../workers/worker-run-options.ts";

const api = {
  prepare,
  async verify(file: Uint8Array): Promise<Verification> {
    return verifyReplay(await readReplay(file, "The replay"), await runOptionsInWorker());
  },
};

export type VerifyWorker = typeof api;

expose(api);
