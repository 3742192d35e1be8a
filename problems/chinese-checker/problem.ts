import { defineProblem } from "grade/author";
import { validate } from "./validate.ts";

export default defineProblem({ validate });
