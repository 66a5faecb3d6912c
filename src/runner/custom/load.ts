import { parse } from "acorn";
import type { PredictorFactory, PredictorModule } from "../../tracking/predictors/predictor.ts";
import { blame, type PredictorSource, predictorFault } from "./fault.ts";
import { guard } from "./guard.ts";

const API_VERSION: PredictorModule["apiVersion"] = 1;

/** Checks the syntax, whose faults an engine reports without a line, and gives the line of the first import, if any. */
function firstImport({ name, text }: PredictorSource): number | undefined {
  try {
    const { body } = parse(text, { ecmaVersion: "latest", sourceType: "module", locations: true });
    return body.find((statement) => "source" in statement && statement.source)?.loc?.start.line;
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number } };
    const hint = /\.[cm]?tsx?$/.test(name) ? ". It must be JavaScript: compile it first" : "";
    throw predictorFault(name, `SyntaxError: ${message.replace(/ \(\d+:\d+\)$/, "")}${hint}`, loc?.line);
  }
}

let loads = 0;

/** Where to import a module from, and what stack traces will call it. Each is new, so no state outlives a run. */
export function addressOf(source: PredictorSource, fileUrl?: string): { url: string; traced: string } {
  const importLine = firstImport(source);
  const traced = `predictor-${++loads}.js`;
  if (!importLine) {
    const code = `${source.text}\n//# sourceURL=${traced}`;
    return { url: `data:text/javascript;charset=utf-8,${encodeURIComponent(code.toWellFormed())}`, traced };
  }
  if (!fileUrl) throw predictorFault(source.name, "a predictor in the page cannot import anything", importLine);
  return { url: `${fileUrl}?${loads}`, traced: `${fileUrl}?${loads}` };
}

export async function loadPredictor(source: PredictorSource, fileUrl?: string): Promise<PredictorFactory> {
  const { name } = source;
  const { url, traced } = addressOf(source, fileUrl);
  const module: Record<string, unknown> = await import(/* @vite-ignore */ url).catch((thrown) => {
    throw blame(name, traced, thrown);
  });
  if (Number(module.apiVersion) > API_VERSION)
    throw predictorFault(
      name,
      `its apiVersion is ${module.apiVersion}, which is newer than this release runs; update Deflection`,
    );
  if (module.apiVersion !== API_VERSION)
    throw predictorFault(name, `it needs the line: export const apiVersion = ${API_VERSION};`);
  if (typeof module.default !== "function")
    throw predictorFault(name, "its default export must be a function that takes a sighting and returns a predictor");
  return guard(module.default as PredictorFactory, name, traced);
}
