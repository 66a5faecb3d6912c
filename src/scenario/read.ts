import { decodeText } from "../io/decode.ts";
import { InputError } from "../io/error.ts";
import { type SettingPath, valueAt } from "./change.ts";
import { checkScenario } from "./check.ts";
import { describeFormat } from "./json-schema.ts";
import { type Fault, fieldName, MOST_FAULTS, versionFault } from "./messages.ts";
import { type Nesting, nestingOf } from "./parser/nesting.ts";
import { offsetsOf, placeOf } from "./parser/places.ts";
import { parseSyntax } from "./parser/syntax.ts";
import { ValueBuilder } from "./parser/value-builder.ts";
import type { Scenario } from "./schema.ts";

let layout: Nesting | undefined;

/** `isPartial` says that the file may have more faults than these. */
function refusal(text: string, source: string, faults: Fault[], isPartial: boolean): InputError {
  const shown = faults.slice(0, MOST_FAULTS);
  const paths = shown.map(({ path }) => path);
  const lines = offsetsOf(text, paths).map(
    (offset, index) => `${placeOf(source, text, offset)}: ${fieldName(paths[index])} ${shown[index].message}`,
  );
  if (isPartial && faults.length >= MOST_FAULTS) lines.push("…and more");
  else if (faults.length > MOST_FAULTS) lines.push(`…and ${faults.length - MOST_FAULTS} more`);
  return new InputError(lines.join("\n"));
}

/** Reads a scenario file's bytes or text. `source` names it in the message of any `InputError`. */
export function readScenario(content: Uint8Array | string, source: string): Scenario {
  const text = (typeof content === "string" ? content : decodeText(content, source)).replace(/^\uFEFF/, "");
  layout ??= nestingOf([describeFormat()]);
  const builder = new ValueBuilder(layout);
  parseSyntax(text, source, builder);
  const { result: value, fullLengths, isAbridged } = builder;

  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  const wrongVersion = isObject && versionFault(valueAt(value, ["version"]));
  if (wrongVersion) throw refusal(text, source, [wrongVersion], false);
  const verdict = checkScenario(value, (path) => fullLengths.get(valueAt(value, path as SettingPath)));
  if (verdict.scenario) return verdict.scenario;
  throw refusal(text, source, verdict.faults, verdict.isPartial || isAbridged);
}
