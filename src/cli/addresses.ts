import { isIPv6 } from "node:net";
import type { NetworkInterfaceInfo } from "node:os";

export const siteAt = (host: string, port: number): string => `http://${isIPv6(host) ? `[${host}]` : host}:${port}/`;

export const isLoopback = (address: string): boolean => /^(127\.|::1$)/.test(address);

export const isEveryAddress = (address: string): boolean => address === "0.0.0.0" || address === "::";

/** Where other computers can reach a server that listens on every address. A link cannot hold a link-local one. */
export function sharedAddresses(bound: string, interfaces: NodeJS.Dict<NetworkInterfaceInfo[]>): string[] {
  return Object.values(interfaces)
    .flatMap((list) => list ?? [])
    .filter(({ internal, family, scopeid }) => !internal && (family === "IPv4" || (bound === "::" && !scopeid)))
    .map(({ address }) => address);
}
