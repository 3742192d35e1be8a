// Makes every program that differs from a C++ source by one bound, comparison, operator or constant.

export interface Mutant {
  /** The changed line and its number, such as `12: if (x <= 3) break;`. */
  readonly name: string;
  readonly source: string;
}

const REPLACEMENTS: Readonly<Record<string, readonly string[]>> = {
  "<": ["<="],
  "<=": ["<"],
  ">": [">="],
  ">=": [">"],
  "==": ["!="],
  "!=": ["=="],
  "&&": ["||"],
  "||": ["&&"],
  "+": ["-"],
  "-": ["+"],
  true: ["false"],
  false: ["true"],
  break: ["continue"],
  continue: ["break"],
};

/**
 * Comments, directives and strings match first, so that nothing inside them does. An operator must stand
 * between spaces, which tells it from a template's brackets and from a sign.
 */
const TOKEN = /\/\/.*|^#.*|"(?:\\.|[^"\\])*"|(?<= )[<>=!&|+-]{1,2}(?= )|-?\b\d+\b|\w+/g;

export function mutantsOf(source: string): Mutant[] {
  const lines = source.split("\n");
  return lines.flatMap((line, i) =>
    variantsOf(line).map((variant) => ({
      name: `${i + 1}: ${variant.replace(/ {2}\/\/.*/, "").trim()}`,
      source: lines.with(i, variant).join("\n"),
    })),
  );
}

function variantsOf(line: string): string[] {
  return [...line.matchAll(TOKEN)].flatMap(({ 0: token, index }) =>
    replacementsFor(token).map((other) => line.slice(0, index) + other + line.slice(index + token.length)),
  );
}

function replacementsFor(token: string): readonly string[] {
  if (/^-?\d+$/.test(token)) return [String(Number(token) - 1), String(Number(token) + 1)];
  return Object.hasOwn(REPLACEMENTS, token) ? REPLACEMENTS[token] : [];
}
