import { expect, test } from "vitest";
import { lowQuality, visit, waitForNumber } from "./testing/visit.ts";

/** Changes the scripts of the page's workers, or their headers. */
const withWorkers = (change) => (page) =>
  page.context().route("**/*.worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, ...change(await response.text(), response.headers()) });
  });

const NO_SIMD = `{ const { compile } = WebAssembly;
  WebAssembly.compile = (bytes) => new Uint8Array(bytes).includes(253) ? Promise.reject(new WebAssembly.CompileError("0xfd")) : compile(bytes); }`;

test.each([
  [
    "a policy forbids WebAssembly",
    (_, headers) => ({ headers: { ...headers, "content-security-policy": "script-src 'self'" } }),
    "must allow 'wasm-unsafe-eval'",
  ],
  ["the browser has no SIMD", (script) => ({ body: NO_SIMD + script }), "has no WebAssembly SIMD"],
  ["WebAssembly is off", (script) => ({ body: `delete self.WebAssembly;${script}` }), "has turned off"],
])("when %s, the page says that and does not blame the file", async (_, change, cause) => {
  const { page } = await visit("", { prepare: withWorkers(change) });
  const notice = await page.getByRole("alert").textContent();
  expect(notice).toContain(cause);
  expect(notice).not.toContain("damaged");
});

test("the notice of a failure goes when another screen is opened, and that screen runs", async () => {
  const prepare = async (page) => {
    await lowQuality(page);
    await page.context().route("**/*.wasm", (route) => route.abort(), { times: 1 });
  };
  const { page } = await visit("#/", { prepare });
  expect(await page.getByRole("alert").textContent()).toContain("cannot run");
  await page.evaluate(() => location.assign("#/sandbox"));
  await waitForNumber(page, "tick", 5);
  expect(await page.locator("#notice:visible").allTextContents()).toEqual([]);
});
