// Loaded before a server. SIGUSR2 starts a CPU profile, and the next one saves it in the folder that the run names.
import { writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { join } from "node:path";

let session: Session | undefined;
let saved = 0;

async function toggle(): Promise<void> {
  if (!session) {
    session = new Session();
    session.connect();
    await session.post("Profiler.enable");
    await session.post("Profiler.start");
    return;
  }
  const { profile } = await session.post("Profiler.stop");
  session.disconnect();
  session = undefined;
  const file = join(process.env.HOTBOARD_BENCH_PROFILES!, `${process.pid}-${++saved}.cpuprofile`);
  writeFileSync(file, JSON.stringify(profile));
  console.error(`  Saved ${file}`);
}

process.on("SIGUSR2", toggle);
