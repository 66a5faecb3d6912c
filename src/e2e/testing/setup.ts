import { execSync } from "node:child_process";
import { createServer } from "node:http";
import sirv from "sirv";
import { findBrowser } from "./find-browser.ts";

/** Builds the product, and serves the site under a sub-path and nowhere else. */
export default async function setUp(project) {
  project.provide("browser", findBrowser());
  execSync("npm run build", { env: { ...process.env, NODE_ENV: "production" } });
  const site = sirv("dist/site");
  const server = createServer((request, response) => {
    if (!request.url.startsWith("/games/deflection/")) return response.writeHead(404).end();
    request.url = request.url.slice("/games/deflection".length);
    return site(request, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  project.provide("site", `http://127.0.0.1:${server.address().port}/games/deflection/`);
  return () => server.close();
}
