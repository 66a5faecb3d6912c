import type { Plugin } from "vite";
import type * as relayModule from "./relay.ts";

/** Gives the dev server a relay. Vite's own socket is at another path. */
export function relayPlugin(): Plugin {
  return {
    name: "relay",
    async configureServer({ httpServer, ssrLoadModule }) {
      if (!httpServer) return;
      // Not imported, or every build would load it, and an edit to the protocol would restart the server.
      const { Relay } = (await ssrLoadModule("/src/net/relay/relay.ts")) as typeof relayModule;
      const relay = new Relay(httpServer);
      httpServer.once("close", () => relay.close());
    },
  };
}
