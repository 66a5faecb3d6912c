import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { posix } from "node:path";
import semver from "semver";
import { expect, inject, test } from "vitest";
import { visit } from "./testing/visit.ts";

const read = (path) => readFileSync(path, "utf8");
const manifest = JSON.parse(read("package.json"));
const files = inject("packedFiles");

test.each(["publint --strict", "attw --profile esm-only"])("%s finds nothing wrong with any entry", (tool) => {
  const { status, stdout, stderr } = spawnSync(`npx --no-install ${tool} "${inject("tarball")}"`, {
    encoding: "utf8",
    shell: true,
  });
  expect(status, stdout + stderr).toBe(0);
});

test("package.json and the schema can be imported", () => {
  const require = createRequire(import.meta.url);
  expect(require("deflection/package.json").name).toBe("deflection");
  expect(require("deflection/assets/scenario.schema.json").properties).toHaveProperty("tanks");
});

test("every Node that the package admits is admitted by its dependencies", () => {
  const { packages } = JSON.parse(read("package-lock.json"));
  const refusing = Object.entries(packages).filter(
    ([, { engines, optional }]) => engines?.node && !optional && !semver.subset(manifest.engines.node, engines.node),
  );
  expect(refusing.map(([name, { engines }]) => `${name} ${engines.node}`)).toEqual([]);
});

test("every link in the manual leads to a file in the package, and to a heading in it", () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = files
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) =>
      [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
        page,
        path,
        anchor,
      })),
    );
  const dead = links.filter(({ page, path, anchor }) => {
    const file = path ? posix.join(posix.dirname(page), path) : page;
    if (!files.some((packed) => packed === file || packed.startsWith(`${file}/`))) return true;
    return anchor !== "" && !anchorsOf(file).includes(anchor);
  });
  expect(links.length).toBeGreaterThan(30);
  expect(dead.map(({ page, path, anchor }) => `${page}: ${path}#${anchor}`)).toEqual([]);
});

test("the site and the command carry the notices of what they include, and the title screen links to them", async () => {
  expect(files).toEqual(expect.arrayContaining(["site", "cli"].map((part) => `dist/${part}/third-party-notices.txt`)));
  expect(read("dist/cli/third-party-notices.txt")).toContain(read("node_modules/commander/LICENSE").trim());
  const { page } = await visit("#/");
  const link = await page.getByRole("link", { name: "Third-party notices" }).evaluate(({ href }) => href);
  const notices = await (await fetch(link)).text();
  for (const file of [
    "@babylonjs/core/NOTICE.md",
    "@babylonjs/core/license.md",
    "@babylonjs/havok/LICENSE",
    "@fontsource/barlow/LICENSE",
    "preact/LICENSE",
    "comlink/LICENSE",
  ])
    expect(notices, file).toContain(read(`node_modules/${file}`).trim());
});
