import { once } from "node:events";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { startRelay } from "../testing/relay.ts";
import { addressOf, isAllowedOrigin } from "./door.ts";

test.each([
  ["its own page", "http://127.0.0.1:4173", "127.0.0.1:4173", true],
  ["its own page, as localhost", "http://localhost:4173", "localhost:4173", true],
  ["its own page, on a home network", "http://192.168.1.20:4173", "192.168.1.20:4173", true],
  ["its own page, by IPv6", "http://[fd00::1]:4173", "[fd00::1]:4173", true],
  ["a site that it was told of, through a proxy", "https://game.example", "127.0.0.1:4173", true],
  ["a program that is no browser", undefined, "127.0.0.1:4173", true],
  ["another site", "https://other.example", "127.0.0.1:4173", false],
  ["another port", "http://127.0.0.1:8000", "127.0.0.1:4173", false],
  ["a name that was rebound to it", "http://other.example:4173", "other.example:4173", false],
  ["a name that only starts like one it knows", "https://game.example.other.example", "127.0.0.1:4173", false],
  ["a sandboxed frame", "null", "127.0.0.1:4173", false],
])("%s: %s at %s gives %s", (_, origin, host, isAllowed) => {
  expect(isAllowedOrigin({ origin, host }, ["https://game.example"])).toBe(isAllowed);
});

test("a page from elsewhere is told how to be let in, and uses up nothing", async () => {
  const { join, port } = await startRelay({ origins: ["https://game.example"], limits: { connectBurst: 2 } });
  const at = (origin) => join("Ann", { socketOptions: { origin } });
  expect((await at("https://other.example")).reason).toBe(
    "The relay does not take pages from https://other.example. Whoever runs it can allow them with --origin.",
  );
  expect((await at(`http://127.0.0.1:${port}`)).state).toBe("open");
  expect((await at("https://game.example")).state).toBe("open");
});

test("there is no socket at another path", async () => {
  const { url } = await startRelay();
  await expect(once(new WebSocket(`${url}s`), "open")).rejects.toThrow("socket hang up");
});

test.each([
  ["::ffff:192.168.1.7", undefined, "192.168.1.7"],
  ["192.168.1.7", "10.0.0.1", "192.168.1.7"],
  ["127.0.0.1", "10.0.0.1, 203.0.113.5", "203.0.113.5"],
  ["127.0.0.1", "unknown", "127.0.0.1"],
  ["::1", "2001:db8:1:2:a:b:c:d", "2001:db8:1:2"],
  ["2001:db8::5", undefined, "2001:db8:0:0"],
  ["2001::2:a:b:c:d", undefined, "2001:0:0:2"],
])("a connection from %s, forwarded for %s, counts against %s", (remoteAddress, forwarded, address) => {
  expect(addressOf({ socket: { remoteAddress }, headers: { "x-forwarded-for": forwarded } })).toBe(address);
});
