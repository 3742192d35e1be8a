import { isFolder, isInside } from "../host/paths.ts";
import type { RunRequest } from "./run.ts";

/** glibc asks for no huge page unless it can read these. */
const KERNEL_SETTINGS = "/sys/kernel/mm/transparent_hugepage";

/**
 * Spares a program most of its heap's page faults, which are a sixth of a static link. Its memory may come out larger,
 * by an amount that depends on the machine, so no verdict may rest on that.
 */
export function withHugePages(request: RunRequest): RunRequest {
  const { env, readable } = request;
  if (!isFolder(KERNEL_SETTINGS)) return request;
  const isShown = readable.some((path) => isInside(KERNEL_SETTINGS, path));
  return {
    ...request,
    env: { GLIBC_TUNABLES: "glibc.malloc.hugetlb=1", ...env },
    readable: isShown ? readable : [KERNEL_SETTINGS, ...readable],
    hugePages: true,
  };
}
