/** A problem as `grade problems --json` and the library describe it. */
export interface ProblemSummary {
  readonly id: string;
  readonly title: string;
  readonly aliases: readonly string[];
  readonly format: string;
  readonly timeLimitMs: number;
  readonly memoryLimitKiB: number;
  readonly files: { readonly input: string; readonly output: string } | null;
  readonly groups: readonly {
    readonly name: string;
    readonly maxScore: number;
    readonly scoring: string;
    /** Run only when asked for. */
    readonly optional: boolean;
    readonly cases: readonly string[];
  }[];
}
