import { execSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { CHROMIUM_FLAGS, findBrowser } from "./find-browser.ts";

/** Packing builds, so one build gives both `dist` and the tarball. */
function pack(project, folder) {
  rmSync("dist", { recursive: true, force: true });
  execSync(`npm pack --pack-destination "${folder}"`, {
    env: { ...process.env, NODE_ENV: "production" },
    stdio: "pipe",
  });
  const tarball = join(folder, readdirSync(folder)[0]);
  const listed = execSync(`tar -tzf "${tarball}"`, { encoding: "utf8" }).trim().split(/\r?\n/);
  project.provide("tarball", tarball);
  project.provide(
    "packedFiles",
    listed.map((path) => path.replace("package/", "")),
  );
}

/** Builds and packs the product, starts a browser, and serves the site under a sub-path and nowhere else. */
export default async function setUp(project) {
  const executablePath = findBrowser();
  const folder = mkdtempSync(join(tmpdir(), "deflection-"));
  project.provide("scratch", folder);
  pack(project, folder);
  const browser = await chromium.launchServer({ executablePath, args: CHROMIUM_FLAGS, host: "127.0.0.1" });
  project.provide("browser", executablePath);
  project.provide("browserAddress", browser.wsEndpoint());
  const site = sirv("dist/site");
  const server = createServer((request, response) => {
    if (!request.url.startsWith("/games/deflection/")) return response.writeHead(404).end();
    request.url = request.url.slice("/games/deflection".length);
    return site(request, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  project.provide("site", `http://127.0.0.1:${server.address().port}/games/deflection/`);
  return async () => {
    await browser.close();
    server.close();
    rmSync(folder, { recursive: true });
  };
}
