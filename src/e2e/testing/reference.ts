// The reference pages of the manual, made from the schema, the built command and the built types.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describeFormat } from "../../scenario/json-schema.ts";
import { WEAPONS } from "../../sim/weapons/registry.ts";

const code = (value) => `\`${typeof value === "string" ? value : JSON.stringify(value).replaceAll(",", ", ")}\``;
const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
const page = (title, intro, parts) =>
  `${[`# ${title}`, `${intro} \`npm run docs\` writes this page.`, ...parts].join("\n\n")}\n`;

const choicesOf = (schema) => (schema.oneOf ?? schema.anyOf)?.flatMap(choicesOf) ?? [schema];
const isGroup = (schema) => choicesOf(schema).some(({ properties }) => properties);

function valuesOf(schema) {
  const { type, items, minimum, exclusiveMinimum, maximum, minItems, maxItems, maxLength } = schema;
  if ("const" in schema) return code(schema.const);
  if (schema.enum) return schema.enum.map(code).join(", ");
  if (isGroup(schema)) return "an object, described below";
  if (choicesOf(schema).length > 1) return choicesOf(schema).map(valuesOf).join(", or ");
  if (Array.isArray(items))
    return `${minItems && minItems < items.length ? `${minItems} or ` : ""}${items.length} numbers`;
  if (type === "array")
    return `a list${maxItems ? ` of up to ${maxItems}` : ""}: each ${valuesOf(items).replace(/^`/, "one of `")}`;
  if (type === "string") return maxLength ? `text, up to ${maxLength} characters` : "text";
  if (type === "boolean") return "true or false";
  const bound = (word, value) => (Math.abs(value) < Number.MAX_SAFE_INTEGER ? ` ${word} ${value}` : "");
  const upTo = minimum === undefined ? "up to" : "to";
  return `a ${type === "integer" ? "whole " : ""}number${bound("from", minimum)}${bound("above", exclusiveMinimum)}${bound(upTo, maximum)}`;
}

/** A heading and a table for an object, and then for each object within it. */
function sectionsOf(schema, path) {
  return choicesOf(schema).flatMap(({ properties, required = [] }) => {
    const fields = Object.entries(properties).filter(([name]) => name !== "kind");
    const rows = fields.map(([name, field]) => [
      code(name),
      valuesOf(field),
      required.includes(name)
        ? "required"
        : field.default === undefined || isGroup(field)
          ? ""
          : code(JSON.stringify(field.default).replaceAll(",", ", ")),
      field.description ?? "",
    ]);
    const title = `${path ? code(path) : "The top level"}${properties.kind ? ` of kind ${code(properties.kind.const)}` : ""}`;
    const inner = fields.flatMap(([name, field]) => {
      const isList = field.type === "array" && !Array.isArray(field.items);
      const group = isList ? field.items : field;
      return isGroup(group) ? sectionsOf(group, `${path ? `${path}.` : ""}${name}${isList ? "[]" : ""}`) : [];
    });
    return [`## ${title}\n\n${table(["Field", "Values", "Default", "Meaning"], rows)}`, ...inner];
  });
}

export function scenarioReference() {
  const settings = (given) =>
    Object.entries(given)
      .map(([name, value]) => `${code(name)} ${value}`)
      .join(", ");
  const weapons = Object.entries(WEAPONS).map(([name, { gunner, player, splash }]) => [
    code(name),
    splash?.radius ?? 0,
    settings(gunner),
    settings(player),
  ]);
  return page(
    "Scenario format",
    "Every setting of a scenario file, from the schema that checks it. [Scenarios](../scenarios.md) explains how to use them. Units are metres, seconds and degrees.",
    [
      ...sectionsOf(describeFormat(), ""),
      "## Weapons\n\nA gunner's `weapon` changes the defaults of its other settings.",
      table(["Weapon", "Splash radius", "A gunner's defaults", "What differs for the player"], weapons),
    ],
  );
}

const help = (...words) =>
  execFileSync(process.execPath, ["dist/cli/main.js", ...words, "--help"], { encoding: "utf8" });

/** Each command's help, by its name. */
export function commandHelps() {
  const names = [
    ...help()
      .split("Commands:")[1]
      .matchAll(/^ {2}([a-z]+)/gm),
  ].map(([, name]) => name);
  return new Map(names.filter((name) => name !== "help").map((name) => [name, help(name)]));
}

export function commandReference(helps) {
  const intro = `Every command and flag, as \`--help\` prints them. Installed, the command is \`npx deflection\`. In a checkout it is \`npm run -s cli --\`.

With \`--json\`, standard output is one object with a format \`version\`, and progress goes to standard error. Bad input exits with 2, and any other failure with 1. Ctrl-C exits with 130, after a report of what was finished, marked \`partial\`.`;
  return page(
    "The command",
    intro,
    [...helps].map(([name, text]) => `## ${name}\n\n\`\`\`text\n${text}\`\`\``),
  );
}

/** A file's declarations, each with its comment. The compiler starts every one at the margin. */
function declarationsIn(file) {
  const found = readFileSync(file, "utf8").matchAll(
    /^(\/\*\*(?:(?!\*\/).)*\*\/\n)?(export )?(?:declare )?((?:type|interface|class|function|const) (\w+).*?\n)(?=[^\s}>\])]|$(?!\n))/gms,
  );
  return [...found].map(([, comment = "", exported, text, name]) => ({
    name,
    isExported: Boolean(exported),
    text: (comment + text)
      .replace(/^ +private .*\n/gm, "")
      .replace(/^ +/gm, (indent) => indent.slice(indent.length / 2)),
  }));
}

/** An entry's own declarations, those that it takes from other files, and the types that any of them names. */
function declarationsBehind(entry) {
  const listed = new Map();
  function add(file, names) {
    const imports = [
      ...readFileSync(file, "utf8").matchAll(/^(?:import|export) (?:type )?\{(.*?)\} from "(\..*?)\.[jt]s";/gm),
    ];
    for (const name of names) {
      const key = `${file} ${name}`;
      if (listed.has(key)) continue;
      const text = declarationsIn(file)
        .filter((each) => each.name === name)
        .map((each) => each.text)
        .join("");
      listed.set(key, text);
      // A class's members and a function's body are not followed: only what a caller writes or reads.
      if (text) add(file, text.replace(/\/\*\*.*?\*\//gs, "").match(/\b[A-Z]\w+/g) ?? []);
      const source = imports.find(([, list]) => list.split(/\W+/).includes(name));
      if (!text && source) add(join(dirname(file), `${source[2]}.d.ts`), [name]);
    }
  }
  const passedOn = [...readFileSync(entry, "utf8").matchAll(/^export (?:type )?\{(.*?)\} from/gm)].flatMap(([, list]) =>
    list.match(/\w+/g),
  );
  add(entry, [
    ...declarationsIn(entry)
      .filter(({ isExported }) => isExported)
      .map(({ name }) => name),
    ...passedOn,
  ]);
  return [...listed.values()].filter(Boolean);
}

export function typesReference() {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
  const shown = new Set();
  const parts = Object.entries(exports)
    .filter(([, { types }]) => types)
    .map(([name, { types }]) => {
      const fresh = declarationsBehind(join(types)).filter((text) => !shown.has(text) && shown.add(text));
      return `## ${name.replace(".", "deflection")}\n\n\`\`\`typescript\n${fresh.join("\n")}\`\`\``;
    });
  return page(
    "Types",
    "What each entry of the package exports, and the types that those are made of, from the package's own declarations. A type that two entries share stands under the first.",
    parts,
  );
}
