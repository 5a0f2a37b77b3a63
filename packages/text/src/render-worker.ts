import { createContext, Script } from "node:vm";
import type { MarkdownOptions } from "./addresses.ts";
import { literal, type Output } from "./plain.ts";
import { createRender, type Render } from "./render.ts";

export interface RenderTask {
  output: Output;
  source: string;
  options: MarkdownOptions;
  deadlineMs: number;
}

// A script's timeout interrupts synchronous code, and counts no time that the task spent in the queue.
const call = new Script("work()");
const sandbox = createContext();
let render: Render | undefined;

export interface Rendered {
  result: string;
  /** How long it took, without its wait in the queue. */
  ms: number;
}

export default function renderTimed(task: RenderTask): Rendered {
  const startedAt = performance.now();
  return { result: renderInTime(task), ms: performance.now() - startedAt };
}

function renderInTime({ output, source, options, deadlineMs }: RenderTask): string {
  const ready = (render ??= createRender(options));
  sandbox.work = () => ready(output, source);
  try {
    return call.runInContext(sandbox, { timeout: deadlineMs });
  } catch {
    // The parser was stopped at an unknown point, so it is not used again.
    render = undefined;
    return literal[output](source);
  }
}
