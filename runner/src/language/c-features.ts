// Where C and C++ compilers differ, and what makes each behave like GCC on x86-64 Linux.
import type { Probes, ToolchainFeature } from "./language.ts";
import { STANDARD_LIBRARY_HEADER } from "./stdc-header.ts";

export const SANITIZERS = "-fsanitize=address,undefined";
export const LARGE_DATA = "-mcmodel=medium";

const AS_IT_IS = { flags: [] };

/** A compiler outside the system's folders has newer libraries than the loader would find. */
const ownRuntime: ToolchainFeature = { choices: [{ flags: ["-Wl,-rpath,{runtime}"] }, AS_IT_IS], check: "" };

/** On Arm, `char` is unsigned, and so never equals EOF. */
const signedChar: ToolchainFeature = {
  choices: [AS_IT_IS, { flags: ["-fsigned-char"] }],
  code: "typedef int char_is_signed[(char)-1 < 0 ? 1 : -1];",
};

/** On macOS, only the linker can give the main thread more than 64 MiB. Arm takes no more than these 512. */
const largeStack: ToolchainFeature = {
  choices: [AS_IT_IS, { flags: ["-Wl,-stack_size,0x20000000"] }],
  code: "#include <pthread.h>",
  check: "#ifdef __APPLE__\nif (pthread_get_stacksize_np(pthread_self()) < 256u << 20) return 1;\n#endif",
};

const STATIC = ["-static", "-s"];
/**
 * GNU ld clears a table for each of some hundreds of objects, and a small one grows as needed.
 * --gc-sections would save as much again, but lets an unreached call to a missing function link.
 */
const QUICK_LINK = "-Wl,--hash-size=127,--build-id=none";

/** Some static builds link, and then die: they lack the thread functions that libstdc++ names only weakly. */
const staticChoices = [{ flags: [...STATIC, QUICK_LINK] }, { flags: STATIC }];

const staticC: ToolchainFeature = {
  choices: staticChoices,
  code: "#include <pthread.h>\nstatic void *hand_back(void *given) { return given; }",
  check: `pthread_t thread; void *result = 0;
if (pthread_create(&thread, 0, hand_back, &thread) || pthread_join(thread, &result) || result != &thread) return 1;`,
};

const staticCpp: ToolchainFeature = {
  choices: staticChoices,
  code: "#include <condition_variable>\n#include <mutex>\n#include <thread>",
  check: `std::mutex mutex; std::condition_variable changed; std::once_flag flag; int caught = 0;
std::unique_lock<std::mutex> lock(mutex);
std::thread worker([&] {
  std::lock_guard<std::mutex> guard(mutex);
  try { throw 1; } catch (int thrown) { std::call_once(flag, [&] { caught = thrown; }); }
  changed.notify_one();
  changed.notify_all();
});
while (!caught) changed.wait(lock);
lock.unlock();
worker.join();`,
};

const CLANGS_ERRORS = ["implicit-function-declaration", "implicit-int", "int-conversion", "return-type"];

/** GCC 14 and clang 16 made errors of what had been warnings. */
const laxC: ToolchainFeature = {
  choices: [
    AS_IT_IS,
    { flags: ["-fpermissive"] },
    {
      flags: [...CLANGS_ERRORS, "incompatible-pointer-types"].map((name) => `-Wno-error=${name}`),
    },
  ],
  code: `untyped(void) { int *pointer = 1; long *other = pointer; return abs(!other); }
int valueless(void) { return; }
int (*mistyped)(const void *) = untyped;`,
};

/** clang refuses what GCC only warns of. */
const laxCpp: ToolchainFeature = {
  choices: [
    AS_IT_IS,
    { flags: ["-Wno-c++11-narrowing", "-Wno-register", "-Wno-reserved-user-defined-literal"] },
  ],
  code: "int narrowed(long wide) { int list[] = {wide}; return list[0]; }",
};

const standardLibraryHeader: ToolchainFeature = {
  choices: [
    AS_IT_IS,
    {
      flags: ["-isystem", "grade-include"],
      files: { "grade-include/bits/stdc++.h": STANDARD_LIBRARY_HEADER },
    },
  ],
  // Reading all of it takes seconds, which the libraries that are known to be whole are spared.
  code: `#include <cstddef>
#if !__has_include(<bits/stdc++.h>) || !defined(_GLIBCXX_RELEASE) || _GLIBCXX_RELEASE > 15
#include <bits/stdc++.h>
void asserts() { assert(true); }
#endif`,
};

/** clang, which is also the g++ of macOS, does not look for a .gch file at an #include. */
const precompiledHeaders: ToolchainFeature = {
  choices: [AS_IT_IS],
  code: "#ifdef __clang__\n#error\n#endif",
};

const sanitizers: ToolchainFeature = {
  choices: [
    { flags: [SANITIZERS] },
    {
      flags: ["-fsanitize=undefined"],
      note: "built without the address sanitizer, which does not work with this compiler here",
    },
    { flags: [], note: "built without sanitizers, which do not work with this compiler here" },
  ],
  check: "",
};

const largeData: ToolchainFeature = {
  choices: [{ flags: [LARGE_DATA] }, { flags: ["-mcmodel=large", "-fno-pic", "-no-pie"] }],
};

const shared = {
  program: "{code}\nint main(void) {\n{check}\nreturn 0;\n}\n",
  // Headers, macros, warnings, optimisation and checks change no answer, and the standard is the probe's own.
  ignores: String.raw`^-((include|imacros|[DUI])\n|[DUIOg]|W(?!l,)|std=|pedantic|f(no-)?sanitize|f(un)?signed-char).*`,
  substitutes: { [SANITIZERS]: sanitizers, [LARGE_DATA]: largeData },
};

export const C_PROBES: Probes = {
  ...shared,
  flags: ["-std=gnu11"],
  features: { ownRuntime, signedChar, largeStack, laxC, staticLinking: staticC },
};

export const CPP_PROBES: Probes = {
  ...shared,
  // C++11's headers are the quickest to compile of those that have threads.
  flags: ["-std=gnu++11"],
  features: {
    ownRuntime,
    signedChar,
    largeStack,
    standardLibraryHeader,
    laxCpp,
    precompiledHeaders,
    staticLinking: staticCpp,
  },
};
