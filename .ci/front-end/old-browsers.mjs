// Fails if a script or a stylesheet uses something that the oldest browser to load it lacks.
// browsers.json lists what TVs and players' phones load. Imports are followed, and the rest is for staff.
//
// To use something newer, give a stylesheet's rules an @supports, or put "// Optional" and the reason
// on the line above a script's. "// Optional throughout" does that for a whole script.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import * as acorn from "acorn";
import * as walk from "acorn-walk";
import * as css from "css-tree";

const require = createRequire(import.meta.url);
const data = require("@mdn/browser-compat-data");
const tiers = require("./browsers.json");
const STATIC = fileURLToPath(new URL("../../shuffleup/static", import.meta.url));

// A browser that ignores one of these looks a little plainer, and loses nothing.
const COSMETIC = [
  ...[
    "accent-color",
    "appearance",
    "-webkit-",
    "break-after",
    "color-scheme",
    "cursor",
    "font-family",
    "print-color-adjust",
  ],
  ...["resize", "scroll", "overscroll", "text-wrap", "user-select"],
];
const UNITS = [
  [/^[dls]v/, "viewport_percentage_units_dynamic"],
  [/^cq/, "container_query_length_units"],
  [/^r?lh$/, "lh"],
];

function isSupported(feature, oldest) {
  const isPlain = (support) => !(support.prefix || support.alternative_name || support.flags);
  const since = (support) => Number.parseFloat(String(support.version_added).replace("≤", ""));
  return Object.entries(oldest).every(([browser, version]) =>
    [feature.__compat.support[browser]].flat().some((support) => isPlain(support) && since(support) <= version),
  );
}

// Our own objects and the libraries' have members with these names, which browsers added lately.
const OUR_NAMES = ["draw", "format", "isError", "maxHeight", "maxWidth"];
// Scripts have no types here, so a member is known only by its name, and counts if any owner of it does.
const members = new Map();
for (const owner of [...Object.values(data.api), ...Object.values(data.javascript.builtins)]) {
  for (const [key, feature] of Object.entries(owner)) {
    const name = key.replace(/_static$/, "");
    if (feature.__compat) members.set(name, [...(members.get(name) ?? []), feature]);
  }
}

/** Yields [line, name, features], of which one must be supported. */
function* scriptFeatures(tree, source) {
  const found = [];
  walk.full(tree, (node) => {
    const line = node.loc.start.line;
    if (node.type === "MemberExpression" && !node.computed && node.property.type === "Identifier") {
      const { name, loc } = node.property;
      const isCalled = source[node.end] === "(";
      const isData = node.object.type === "ThisExpression" || (/^[a-z]+$/.test(name) && !isCalled);
      const isOurs = isData || OUR_NAMES.includes(name) || node.object.property?.name === "dataset";
      if (!isOurs) found.push([loc.start.line, name, members.get(name)]);
    } else if (node.type === "NewExpression" || node.type === "CallExpression") {
      found.push([line, node.callee.name, [data.api[node.callee.name]]]);
    } else if (node.type === "Literal" || node.type === "TemplateElement") {
      const text = String(node.value?.cooked ?? node.value);
      for (const [name, feature] of selectorFeatures(text)) found.push([line, name, [feature]]);
    }
  });
  const lines = source.split("\n");
  yield* found.filter(([line]) => !/\/\/ Optional/.test(lines[line - 2] ?? ""));
}

function* selectorFeatures(selector) {
  for (const [, name] of selector.matchAll(/(?<!:):([a-z][a-z-]*)/g)) yield [`:${name}`, data.css.selectors[name]];
  // Once, :not() took only one simple selector.
  for (const [, inside] of selector.matchAll(/:not\(((?:[^()]|\([^()]*\))*)\)/g)) {
    const outline = inside.replace(/\[[^\]]*\]/g, "#attribute").replace(/\([^)]*\)/g, "");
    if (!/^[.#:]?[\w-]+$/.test(outline)) yield [`:not(${inside})`, data.css.selectors.not.selector_list];
  }
}

function* declarationFeatures(declaration, display) {
  const { property } = declaration;
  const feature = data.css.properties[property];
  const value = css.parse(css.generate(declaration.value), { context: "value" });
  if (COSMETIC.some((start) => property.startsWith(start))) return;
  yield [property, feature];
  for (const node of css.findAll(value, () => true)) {
    if (node.type === "Function")
      yield [`${node.name}()`, data.css.types[node.name] ?? data.css.types.color[node.name]];
    // Grids had `start` and `end` long before flex boxes did.
    const isOlder = node.name === "safe" || (display !== "flex" && ["start", "end"].includes(node.name));
    if (node.type === "Identifier" && !isOlder) yield [`${property}: ${node.name}`, feature?.[node.name]];
    if (node.type === "Dimension") {
      yield [node.unit, data.css.types.length[UNITS.find(([unit]) => unit.test(node.unit))?.[1]]];
    }
  }
  if (display !== "grid" && /gap$/.test(property)) yield [`${property} with no display: grid`, feature?.flex_context];
}

function* stylesheetFeatures(source) {
  const found = [];
  css.walk(css.parse(source, { positions: true }), (node) => {
    const note = ([name, feature]) => found.push([node.loc.start.line, name, [feature]]);
    if (node.type === "Atrule" && ["supports", "font-face", "page"].includes(node.name)) return css.walk.skip;
    if (node.type === "Atrule") note([`@${node.name}`, data.css["at-rules"][node.name]]);
    if (node.type !== "Rule") return;
    // Without :focus-visible a browser draws its own ring, so such a rule may be lost.
    const isFocusRing = [...node.prelude.children].every((part) => css.generate(part).endsWith(":focus-visible"));
    if (!isFocusRing) [...selectorFeatures(css.generate(node.prelude))].forEach(note);
    const display = /display:(?:inline-)?(\w+)/.exec(css.generate(node.block))?.[1];
    for (const declaration of node.block.children) [...declarationFeatures(declaration, display)].forEach(note);
  });
  yield* found;
}

const checked = new Set();

function check(file, tierName, isLibrary = false) {
  if (checked.has(file)) return;
  checked.add(file);
  const { oldest, ecmaVersion } = tiers[tierName];
  const source = readFileSync(join(STATIC, file), "utf8");
  const fail = (where, what) => {
    console.error(`${file}:${where}: ${what} is too new for the oldest ${tierName} browser`);
    process.exitCode = 1;
  };
  let features = [];
  if (file.endsWith(".css")) features = stylesheetFeatures(source);
  else {
    const sourceType = ecmaVersion > 5 ? "module" : "script";
    const parse = (ecmaVersion) => acorn.parse(source, { ecmaVersion, sourceType, locations: true });
    try {
      parse(ecmaVersion);
    } catch (error) {
      fail(error.loc.line, "this syntax");
    }
    const tree = parse("latest");
    const imports = tree.body.filter(({ type }) => type === "ImportDeclaration");
    for (const { source } of imports) check(join(dirname(file), source.value), tierName);
    const testsForItself = isLibrary || source.includes("// Optional throughout");
    if (!testsForItself) features = scriptFeatures(tree, source);
  }
  for (const [line, name, candidates = []] of features) {
    const known = candidates.filter((feature) => feature?.__compat);
    if (known.length && !known.some((feature) => isSupported(feature, oldest))) fail(line, name);
  }
}

for (const [name, { files, libraries }] of Object.entries(tiers)) {
  for (const file of libraries) check(file, name, true);
  for (const file of files) check(file, name);
}
for (const file of readdirSync(STATIC, { recursive: true })) if (/\.(css|js)$/.test(file)) check(file, "staff");
