// @module-tag slow

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { RoomClient } from "../room-client.ts";
import { until } from "../testing/relay.ts";

test("the dev server has a relay, which can check a mission, beside its own socket", async () => {
  const server = await createServer({
    logLevel: "warn",
    cacheDir: "node_modules/.cache/relay-test",
    optimizeDeps: { noDiscovery: true },
    server: { host: "127.0.0.1", port: 0, watch: null },
  });
  onTestFinished(() => server.close());
  const site = (await server.listen()).resolvedUrls.local[0].replace("http", "ws");
  const connect = (url) => new WebSocket(url);
  const ann = new RoomClient({ url: `${site}relay`, name: "Ann", connect, onChange() {} });
  onTestFinished(() => ann.leave());
  await until(() => ann.state !== "connecting");
  const scenario = readFileSync("assets/missions/15-sentries.json", "utf8");
  ann.setGame({ mode: "hosted", scenario, difficulty: "easy" });
  await until(() => ann.notice || ann.lobby.game.mode === "hosted");
  expect([ann.state, ann.notice]).toEqual(["open", ""]);

  const [greeting] = await once(new WebSocket(site, "vite-hmr"), "message");
  expect(JSON.parse(greeting)).toEqual({ type: "connected" });
});
