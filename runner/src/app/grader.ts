// The application layer's one entry point, for the command and the library alike. Nothing behind it prints, or reads
// the current folder. Each workflow is loaded when it is first used, to keep the start quick.

import type { CasePaths } from "../author/add-case.ts";
import type { Generation } from "../author/generate.ts";
import { whileWaiting } from "../core/async.ts";
import type { ComparisonResult, SubmissionResult } from "../core/result.ts";
import { Scope } from "../core/scope.ts";
import type { PageWriter } from "../export/statements.ts";
import { findWorkspace } from "../host/paths.ts";
import { clearAbandoned } from "../host/temporary.ts";
import { localBackend } from "../judge/backend.ts";
import type { FolderComparison } from "../judge/compare-outputs.ts";
import type { Listing } from "../problem/catalog.ts";
import { Machine } from "../program/machine.ts";
import type { SandboxOptions } from "../sandbox/sandbox.ts";
import type { AddRequest } from "./add.ts";
import type { GenerateRequest, Verified } from "./authoring.ts";
import type { Booklet, BookletRequest } from "./booklet.ts";
import type { CompareRequest } from "./compare.ts";
import type { Health } from "./doctor.ts";
import type { Events } from "./events.ts";
import { SILENT } from "./events.ts";
import type { Gradebook, Marked } from "./gradebook.ts";
import { isHandedIn } from "./handed-in.ts";
import type { Input } from "./input.ts";
import type { JudgeRequest } from "./judge-file.ts";
import type { JudgeListener } from "./judge-paths.ts";
import type { ListenListener, ListenRequest } from "./listen.ts";
import type { ContestRequest } from "./plan.ts";
import type { ShownProblem } from "./problems.ts";
import type { ReportRequest } from "./report.ts";
import type { BaseRequest, GraderContext } from "./request.ts";
import type { RoundVenue } from "./round-venue.ts";
import type { RunListener, RunOutcome, RunProgramRequest } from "./run.ts";
import { Session } from "./session.ts";
import type { PlannedClass } from "./show-plan.ts";
import type { ClassLikeness, SimilarRequest } from "./similar.ts";
import type { StressOutcome, StressRequest } from "./stress.ts";
import type { ValidateRequest, Validity } from "./validate.ts";
import type { WatchListener } from "./watch.ts";
import type { WorkRequest } from "./work.ts";

export interface GraderOptions extends SandboxOptions {
  /** Where relative paths start. The workspace is the nearest folder at or above it that has problems/. */
  readonly base: string;
  /** The URL of a Redis whose workers judge in this machine's stead. */
  readonly queue?: string;
  readonly events?: Events;
}

/** It may live for days: each request sees the files as they are then, and leaves nothing behind. */
export class Grader implements AsyncDisposable {
  private constructor(
    private readonly context: GraderContext,
    private readonly scope: Scope,
  ) {}

  static async open({ base, queue, events = SILENT, ...options }: GraderOptions): Promise<Grader> {
    whileWaiting(clearAbandoned);
    const machine = await Machine.open({
      ...options,
      workspace: findWorkspace(base),
      isHandedIn,
      warn: events.warn,
    });
    const scope = new Scope();
    const backend =
      queue === undefined
        ? localBackend(machine)
        : scope.use(await (await import("../queue/client.ts")).QueueClient.open(queue, machine, events.warn));
    return new Grader({ machine, backend, base, events }, scope);
  }

  /** Judges files and classes, and stores the attempts. */
  judge(request: JudgeRequest, listener: JudgeListener): Promise<Marked[]> {
    return this.serve(request, async (session) =>
      (await import("./judge-paths.ts")).judgePaths(session, request, listener),
    );
  }

  /** Judges one file on the problem that the request names, and stores nothing. */
  tryOut(path: string, request: BaseRequest, signal?: AbortSignal): Promise<SubmissionResult> {
    return this.serve(request, async (session) => {
      const problem = await session.named();
      const submission = await session.sources.read(path);
      return (await session.judge(problem, submission, { signal, rules: request.rules })).result;
    });
  }

  /** Runs one program with live streams, and judges nothing. */
  run(request: RunProgramRequest, listener: RunListener): Promise<RunOutcome> {
    return this.serve(request, async (session) =>
      (await import("./run.ts")).runProgram(session, request, listener),
    );
  }

  watch(request: JudgeRequest, listener: WatchListener): Promise<never> {
    return this.serve(request, async (session) =>
      (await import("./watch.ts")).watch(session, request, listener),
    );
  }

  report(request: ReportRequest): Promise<Marked[]> {
    return this.serve(request, async (session) => (await import("./report.ts")).report(session, request));
  }

  plan(path: string, request: ContestRequest): Promise<PlannedClass> {
    return this.serve(request, async (session) =>
      (await import("./show-plan.ts")).plannedClass(session, path, request),
    );
  }

  async gradebook(contests: readonly Marked[]): Promise<Gradebook> {
    return (await import("./gradebook.ts")).gradebookOf(contests);
  }

  similar(request: SimilarRequest): Promise<ClassLikeness> {
    return this.serve(request, async (session) => (await import("./similar.ts")).similar(session, request));
  }

  add(request: AddRequest): Promise<CasePaths> {
    return this.serve(request, async (session) => (await import("./add.ts")).add(session, request));
  }

  stress(request: StressRequest): Promise<StressOutcome> {
    return this.serve(request, async (session) => (await import("./stress.ts")).stress(session, request));
  }

  compare(request: CompareRequest): Promise<ComparisonResult> {
    return this.serve(request, async (session) =>
      (await import("./compare.ts")).compareOutput(session, request),
    );
  }

  compareFolder(folder: string, request: BaseRequest): Promise<FolderComparison> {
    return this.serve(request, async (session) =>
      (await import("./compare.ts")).compareOutputs(session, folder),
    );
  }

  solve(input: Input, request: BaseRequest): Promise<{ problem: string; output: Buffer }> {
    return this.serve(request, async (session) => (await import("./input.ts")).solve(session, input));
  }

  validate(request: ValidateRequest): Promise<Validity[]> {
    return this.serve(request, async (session) => (await import("./validate.ts")).validate(session, request));
  }

  listProblems(): Promise<Listing> {
    return this.serve({}, (session) => session.catalog.list());
  }

  listChoices(): Promise<Record<string, readonly string[]>> {
    return this.serve({}, async (session) => (await import("./choices.ts")).choicesIn(session));
  }

  showProblem(problem: string, inChinese = false): Promise<ShownProblem> {
    return this.serve({ problem }, async (session) =>
      (await import("./problems.ts")).showProblem(session, inChinese),
    );
  }

  booklet(request: BookletRequest): Promise<Booklet> {
    return this.serve(request, async (session) =>
      (await import("./booklet.ts")).readBooklet(session, request),
    );
  }

  createProblem(id: string, language?: string): Promise<string[]> {
    return this.serve({}, async (session) =>
      (await import("./authoring.ts")).createProblem(session, id, language),
    );
  }

  generate(request: GenerateRequest, onDone: (id: string, generation: Generation) => void): Promise<void> {
    return this.serve(request, async (session) =>
      (await import("./authoring.ts")).generateData(session, request, onDone),
    );
  }

  verify(
    request: BaseRequest & { readonly harden?: boolean },
    onDone: (verified: Verified) => void,
  ): Promise<void> {
    const { harden = false } = request;
    return this.serve(request, async (session) =>
      (await import("./authoring.ts")).verifyProblems(session, harden, onDone),
    );
  }

  export(
    target: string,
    request: BaseRequest,
    writePage: PageWriter,
  ): Promise<{ problem: string; files: string[] }> {
    return this.serve(request, async (session) =>
      (await import("./export.ts")).exportProblem(session, target, writePage),
    );
  }

  checkHealth(): Promise<Health> {
    return this.serve({}, async (session) => (await import("./doctor.ts")).checkHealth(session));
  }

  /** Makes a folder for each problem that Competitive Companion sends, until `stop`. */
  async listen(request: ListenRequest, listener: ListenListener, stop: AbortSignal): Promise<void> {
    return (await import("./listen.ts")).listen(this.context.base, request, listener, stop);
  }

  /** Where a live round is held: a contest's folder, or with none a folder for practice. */
  async roundVenue(contest: string | undefined): Promise<RoundVenue> {
    return (await import("./round-venue.ts")).RoundVenue.find(this.context, contest);
  }

  work(request: WorkRequest, stop: AbortSignal): Promise<void> {
    return this.serve({}, async (session) => (await import("./work.ts")).work(session, request, stop));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.scope[Symbol.dispose]();
    await this.context.machine[Symbol.asyncDispose]();
  }

  private async serve<T>(request: BaseRequest, workflow: (session: Session) => Promise<T>): Promise<T> {
    using session = await Session.start(this.context, request);
    return await workflow(session);
  }
}
