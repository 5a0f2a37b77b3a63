// Prisma's ORM commands (`contract emit`, `migration plan`, ...), run on this folder with telemetry off.
process.env.DO_NOT_TRACK = "1";
process.chdir(import.meta.dirname);

const { runOrmBin } = await import("@prisma/orm-toolchain/cli");
await runOrmBin();
