import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import glob from "fast-glob";

/** The committed cases of a shipped problem. */
export function casesOf(id) {
  const folder = fileURLToPath(new URL(`../../../problems/${id}/`, import.meta.url));
  return glob.sync("{cases,generated}/*/*.in", { cwd: folder }).map((file) => ({
    name: file,
    group: file.split("/")[1],
    input: readFileSync(folder + file, "utf8"),
    answer: readFileSync(folder + file.replace(/in$/, "ans"), "utf8"),
  }));
}

/** Text with `/` for each line break. */
export function lines(text) {
  return `${text.replaceAll("/", "\n")}\n`;
}

export function range(first, last) {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

/** What the grader does with a problem's `shrink`: take the first smaller, valid variant that still fails. */
export function shrinkWhile(problem, input, fails) {
  const tokens = (text) => text.split(/\s+/).length;
  for (const candidate of problem.shrink(input)) {
    const order = tokens(candidate) - tokens(input) || candidate.length - input.length;
    const isSmaller = order < 0 || (order === 0 && candidate < input);
    if (isSmaller && isValid(problem, candidate) && fails(candidate))
      return shrinkWhile(problem, candidate, fails);
  }
  return input;
}

export function isValid(problem, input, group) {
  try {
    problem.validate(input, group);
    return true;
  } catch (error) {
    if (error.name !== "InvalidInput") throw error;
    return false;
  }
}
