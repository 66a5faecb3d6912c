import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Command } from "commander";
import sirv from "sirv";
import { wholeNumber } from "../arguments.ts";
import { packagePath } from "../files.ts";
import { print } from "../output/print.ts";

async function serve({ port }: { port: number }): Promise<void> {
  const site = packagePath("dist/site");
  if (!existsSync(site)) throw new Error("The game is not built yet. Run `npm run build` first.");
  const server = createServer(sirv(site, { dev: true, etag: true })).listen(port, "127.0.0.1");
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EADDRINUSE" ? "is in use" : `cannot be opened (${error.code})`;
    throw new Error(`Port ${port} ${cause}. Choose another with --port; a browser keeps separate progress for each.`);
  });
  print(`Deflection is at http://127.0.0.1:${(server.address() as AddressInfo).port}/ (Ctrl-C stops it)`);
  process.once("SIGINT", () => {
    print("\nStopped. Your progress and scenes are kept in the browser, for this port.");
    server.close().closeAllConnections();
  });
}

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("serve the game on this computer (the default)")
    .option("--port <n>", "the port; 0 takes any free one", wholeNumber(0, 65_535), 4173)
    .action(serve);
}
