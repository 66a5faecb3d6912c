import { findNodeAtLocation, getNodeValue, type JSONPath, type Node } from "jsonc-parser";
import { decodeText } from "./decode.ts";
import { InputError } from "./error.ts";
import { type Fault, faultsOf, fieldName, MOST_FAULTS, versionFault, wordIssue } from "./messages.ts";
import { type Scenario, scenarioSchema } from "./schema.ts";
import { parseSyntax, placeOf } from "./syntax.ts";

/** Where a field stands; for a missing one, where its nearest parent does. */
function offsetOf(tree: Node, path: PropertyKey[]): number {
  const node = findNodeAtLocation(tree, path as JSONPath);
  if (!node) return offsetOf(tree, path.slice(0, -1));
  return node.parent?.type === "property" ? node.parent.offset : node.offset;
}

/** Reads a scenario file's bytes or text. `source` names it in the message of any `InputError`. */
export function readScenario(content: Uint8Array | string, source: string): Scenario {
  const text = (typeof content === "string" ? content : decodeText(content, source)).replace(/^\uFEFF/, "");
  const tree = parseSyntax(text, source);
  const refuse = (faults: Fault[]): never => {
    const lines = faults
      .slice(0, MOST_FAULTS)
      .map(({ path, message }) => `${placeOf(source, text, offsetOf(tree, [...path]))}: ${fieldName(path)} ${message}`);
    if (faults.length > MOST_FAULTS) lines.push(`…and ${faults.length - MOST_FAULTS} more`);
    throw new InputError(lines.join("\n"));
  };

  const value = getNodeValue(tree);
  const wrongVersion = tree.type === "object" ? versionFault(value.version) : undefined;
  if (wrongVersion) refuse([wrongVersion]);
  const result = scenarioSchema.safeParse(value, { error: wordIssue });
  return result.success ? result.data : refuse(faultsOf(result.error.issues));
}
