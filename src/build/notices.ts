import license from "rollup-plugin-license";
import type { Plugin } from "vite";

const FILE = "third-party-notices.txt";
const RULE = `\n\n${"-".repeat(80)}\n\n`;

/** It is typed for Rollup, whose plugins Vite runs. */
type LicensePlugin = Plugin & { renderChunk(code: string, chunk: object, options: object): void };

function noticeOf({ name, version, license, author, licenseText, noticeText }: license.Dependency): string {
  const credit = `${name} ${version}, under the ${license} licence${author ? `, by ${author.name}` : ""}`;
  return [credit, noticeText?.trim(), licenseText?.trim()].filter(Boolean).join("\n\n");
}

/**
 * Writes the licence and NOTICE of every package in a build. Workers are bundled apart, so each of them needs a
 * `collect` of its own, and `write` comes after the main bundle's.
 */
export function thirdPartyNotices(): { collect(): Plugin; write: Plugin } {
  const notices = new Map<string | null, string>();
  const output = (packages: license.Dependency[]): void => {
    for (const bundled of packages) notices.set(bundled.name, noticeOf(bundled));
  };
  function collect(): Plugin {
    const { renderChunk, ...plugin } = license({ thirdParty: { output } }) as unknown as LicensePlugin;
    return {
      ...plugin,
      // The library skips a module that leaves no script in its chunk, which is how a font's style sheet comes in.
      renderChunk(code, { moduleIds }) {
        const modules = Object.fromEntries(moduleIds.map((id) => [id, { renderedLength: 1 }]));
        renderChunk(code, { modules }, { sourcemap: false });
      },
    };
  }
  return {
    collect,
    write: {
      name: "third-party-notices",
      generateBundle() {
        const source = ["Deflection includes these works by others.", ...[...notices.values()].sort()].join(RULE);
        // The mark tells a browser that it is UTF-8, whatever the host says.
        this.emitFile({ type: "asset", fileName: FILE, source: `\uFEFF${source}\n` });
      },
    },
  };
}
