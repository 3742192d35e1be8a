import { defineProblem } from "grade/author";
import { explain } from "./explain.ts";
import { generators } from "./generators.ts";
import { shrink } from "./shrink.ts";
import { stress } from "./stress.ts";
import { validate } from "./validate.ts";

export default defineProblem({ validate, generators, stress, shrink, explain });
