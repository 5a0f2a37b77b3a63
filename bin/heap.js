// On a large machine V8 keeps several times the memory that is live. These limits save about a third of the process.
// Pretenuring would put a request's objects in the old generation because a few of their kind get cached.
const HEAP_FLAGS = ["--max-semi-space-size=32", "--heap-growing-percent=30", "--no-allocation-site-pretenuring"];
// glibc otherwise keeps an arena, and its free space, for each of the collector's and the compiler's threads.
const ALLOCATOR = { MALLOC_ARENA_MAX: "1" };
// The others end before the limits could save what a second launch costs.
const LONG_RUNNING = ["start", "serve", "import", "rebuild"];

/** V8 sizes its heap at launch, so this process starts over in place, unless whoever launched it chose a size. */
export function limitHeap() {
  const { execArgv, execPath, argv, env } = process;
  if (!LONG_RUNNING.includes(argv[2])) return;
  if (/max[-_]semi[-_]space[-_]size/.test(`${execArgv} ${env.NODE_OPTIONS}`)) return;
  // `execve` would close a parent's message channel, and Windows has none.
  if (process.channel || process.platform === "win32") return;
  process.execve(execPath, [execPath, ...HEAP_FLAGS, ...execArgv, ...argv.slice(1)], { ...ALLOCATOR, ...env });
}
