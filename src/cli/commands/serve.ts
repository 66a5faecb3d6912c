import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { type Command, Option } from "commander";
import sirv from "sirv";
import { isolate } from "../../net/isolation.ts";
import { Relay } from "../../net/relay/relay.ts";
import { isEveryAddress, isLoopback, sharedAddresses, siteAt } from "../addresses.ts";
import { hostName, webOrigins, wholeNumber } from "../arguments.ts";
import { packagePath } from "../files.ts";
import { print } from "../output/print.ts";

type Options = { port: number; host?: string; origin?: string[] };

const LOOPBACK = "127.0.0.1";

function whyNotListening({ code, syscall }: NodeJS.ErrnoException, host: string, port: number): string {
  if (syscall === "getaddrinfo" || code === "EADDRNOTAVAIL" || code === "EAFNOSUPPORT")
    return `${host} is not an address of this computer. Give --host alone to listen on all of them.`;
  const cause = code === "EADDRINUSE" ? "is in use" : `cannot be opened (${code})`;
  return `Port ${port} ${cause}. Choose another with --port; a browser keeps separate progress for each.`;
}

/** A room's link starts as its maker's page does, so the maker too must open an address that friends can reach. */
function adviceOnSharing(bound: string, port: number): string {
  if (isLoopback(bound)) return "Only this computer can reach it. To play with others, add --host.";
  if (!isEveryAddress(bound)) return "To play together, share that address.";
  const sites = sharedAddresses(bound, networkInterfaces()).map((address) => siteAt(address, port));
  if (sites.length === 0) return "This computer is on no network, so there is no address to share.";
  return `To play together, open and share ${sites.join(" or ")}`;
}

async function serve({ port: wanted, host = LOOPBACK, origin = [] }: Options): Promise<void> {
  const site = packagePath("dist/site");
  if (!existsSync(site)) throw new Error("The game is not built yet. Run `npm run build` first.");
  const files = sirv(site, { dev: true, etag: true });
  const server = createServer((request, response) => isolate(request, response, () => files(request, response)));
  server.listen(wanted, host);
  await once(server, "listening").catch((error) => {
    throw new Error(whyNotListening(error, host, wanted));
  });
  const { address, port } = server.address() as AddressInfo;
  const own = siteAt(isEveryAddress(address) ? LOOPBACK : host, port);
  const relay = new Relay(server, { origins: [new URL(own).origin, ...origin] });
  print(`Deflection is at ${own} (Ctrl-C stops it)\n${adviceOnSharing(address, port)}`);
  process.once("SIGINT", () => {
    print("\nStopped. Your progress and scenes are kept in the browser, for this port.");
    relay.close();
    server.close().closeAllConnections();
  });
}

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("serve the game, and the relay for playing together (the default)")
    .option("--port <n>", "the port; 0 takes any free one", wholeNumber(0, 65_535), 4173)
    .addOption(
      new Option("--host [address]", "let other computers in, at this address or at all of them")
        .preset("0.0.0.0")
        .argParser(hostName),
    )
    .option("--origin <urls...>", "other sites whose pages may use the relay, such as a proxy's", webOrigins)
    .action(serve);
}
