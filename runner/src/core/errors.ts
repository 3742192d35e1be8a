// A contestant's fault is a verdict, never an exception. These three are everybody else's.

/** The call or one of its inputs is at fault. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

/** The problem is at fault: its settings, its data or one of its programs. */
export class ProblemError extends Error {
  override readonly name = "ProblemError";
}

/** The grader or its machine is at fault. */
export class JudgeError extends Error {
  override readonly name = "JudgeError";
}

/** For `catch`: a `JudgeError` becomes a value, since it costs only the submission at hand. */
export function keepJudgeError(error: unknown): JudgeError {
  if (error instanceof JudgeError) return error;
  throw error;
}

/** Whether the error is one that the user can mend, so that other files may still be judged. */
export function isUsersFault(error: unknown): error is UsageError | ProblemError {
  return error instanceof UsageError || error instanceof ProblemError;
}

const SYSTEM_CAUSES: Readonly<Record<string, string>> = {
  EAGAIN: "no more processes may be started; raise the limit (ulimit -u)",
  EFBIG: "the file is larger than is allowed; raise the limit (ulimit -f)",
  EMFILE: "too many files are open; raise the limit (ulimit -n)",
  ENOMEM: "there is not enough memory; free some, or raise the limit (ulimit -v)",
  EACCES: "permission denied",
  EDQUOT: "the disk quota is used up",
  EEXIST: "a file is in the way",
  EISDIR: "it is a folder",
  ELOOP: "its links form a loop",
  ENOENT: "no such file or folder",
  ENOSPC: "the disk is full",
  ENOTDIR: "a part of the path is not a folder",
  EPERM: "permission denied",
  EROFS: "the file system is read-only",
};

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Why something failed, in plain words. */
export function causeOf(error: unknown): string {
  return (
    SYSTEM_CAUSES[errorCode(error) ?? ""] ?? (error as Partial<Error> | undefined)?.message ?? String(error)
  );
}

const LIMIT_ERRORS: Readonly<Record<string, string>> = {
  "Resource temporarily unavailable": "EAGAIN",
  "File too large": "EFBIG",
  "Too many open files": "EMFILE",
  "Cannot allocate memory": "ENOMEM",
};

/**
 * A message from C, with the system's words for an exhausted limit replaced by ours, which say what to do.
 */
export function withMend(message: string): string {
  return message.replace(
    new RegExp(Object.keys(LIMIT_ERRORS).join("|")),
    (words) => SYSTEM_CAUSES[LIMIT_ERRORS[words]],
  );
}
