import { isIP } from "node:net";
import { InvalidArgumentError, Option } from "commander";
import { suggest } from "../scenario/messages.ts";

export function wholeNumber(least = -Infinity, most = Infinity): (text: string) => number {
  return (text) => {
    const value = /^\s*[+-]?\d+\s*$/.test(text) ? Number(text) : Number.NaN;
    if (Number.isSafeInteger(value) && value >= least && value <= most) return value;
    if (most === Infinity && Math.abs(Number(text)) > Number.MAX_SAFE_INTEGER)
      throw new InvalidArgumentError(`It must be within ±${Number.MAX_SAFE_INTEGER}.`);
    throw new InvalidArgumentError(`It must be a whole number${most < Infinity ? ` from ${least} to ${most}` : ""}.`);
  };
}

export function hostName(text: string): string {
  if (/^[\w.-]+$/.test(text) || (isIP(text) && !text.includes("%"))) return text;
  throw new InvalidArgumentError("It must be an address or a name, with no port, such as 192.168.1.20.");
}

/** Collects origins, written as a browser sends them. */
export function webOrigins(text: string, earlier: string[] = []): string[] {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !text.includes("*")) return [...earlier, url.origin];
  throw new InvalidArgumentError("It must be a site's address in full, such as https://example.com.");
}

/** An option that takes some of the choices, with commas or spaces between them, and has them all by default. */
export function listOption(name: string, choices: string[], usual: string[] = choices): Option {
  return new Option(`--${name} <names...>`, `some of: ${choices.join(", ")}`)
    .default(usual, "all")
    .argParser((text, earlier: string[] = []) => {
      const names = text.split(/[\s,]+/).filter((word) => word !== "");
      const unknown = names.length === 0 ? "" : names.find((word) => !choices.includes(word));
      if (unknown !== undefined)
        throw new InvalidArgumentError(`There is no "${unknown}"; ${suggest(unknown, choices)}`);
      return [...new Set([...(earlier === usual ? [] : earlier), ...names])];
    });
}
