import type { IncomingMessage } from "node:http";
import { isIP, isIPv6 } from "node:net";

const urlOf = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);

/**
 * Whether a page may use the relay. It must be one that this server gave, or be among `origins`. Anybody can point a
 * name of theirs at this computer (DNS rebinding), so only a number or `localhost` shows that a page is our own.
 */
export function isAllowedOrigin({ origin, host }: IncomingMessage["headers"], origins: string[]): boolean {
  // Only a browser sends it, and any other program could send whatever it liked.
  if (origin === undefined || origins.includes(origin)) return true;
  const page = urlOf(origin);
  if (!page || page.host !== host) return false;
  return page.hostname === "localhost" || isIP(page.hostname.replace(/^\[|\]$/g, "")) !== 0;
}

/** One subscriber has a whole /64 of IPv6. */
function networkOf(address: string): string {
  const plain = address.replace(/^::ffff:(?=\d+\.)|%.*/gi, "");
  if (!isIPv6(plain)) return plain;
  const [head, tail = []] = plain.split("::").map((part) => part.match(/[^:]+/g) ?? []);
  const groups = [...head, ...Array(8 - head.length - tail.length).fill("0"), ...tail];
  return groups.slice(0, 4).join(":");
}

/** Whose limits a connection counts against. A proxy is believed about that only if it is on this computer. */
export function addressOf({ socket: { remoteAddress = "" }, headers }: IncomingMessage): string {
  const isLocal = /^(::1$|(::ffff:)?127\.)/.test(remoteAddress);
  const forwarded = String(headers["x-forwarded-for"]).split(",").at(-1)?.trim() ?? "";
  return networkOf(isLocal && isIP(forwarded) ? forwarded : remoteAddress);
}
