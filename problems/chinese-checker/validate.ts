import { InputReader } from "grade/author";
import { readBoards } from "../../reference/chinese-checker.ts";

export function validate(input: string): void {
  readBoards(new InputReader(input, { strict: true }));
}
