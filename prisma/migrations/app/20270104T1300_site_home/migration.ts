#!/usr/bin/env -S node
import type { Contract as End } from '../../snapshots/4d105c2a7c635d43293a952e84778a4e2821183cc38b7299b399ce1e8622eb25/contract';
import endContract from '../../snapshots/4d105c2a7c635d43293a952e84778a4e2821183cc38b7299b399ce1e8622eb25/contract.json' with { type: 'json' };
import type { Contract as Start } from '../../snapshots/6b44c45bdfd490a32d51ded6a3ad1d5fe923da582f88abc5269479bb3cff0200/contract';
import startContract from '../../snapshots/6b44c45bdfd490a32d51ded6a3ad1d5fe923da582f88abc5269479bb3cff0200/contract.json' with { type: 'json' };
import { Migration, MigrationCLI, col, lit } from '@prisma/orm-postgres/migration';

export default class M extends Migration<Start, End> {
  override readonly startContractJson = startContract;
  override readonly endContractJson = endContract;

  override get operations() {
    return [
      this.addColumn({
        schema: 'core',
        table: 'site',
        column: col('database', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
      this.addColumn({
        schema: 'core',
        table: 'site',
        column: col('generation', 'int4', {
          notNull: true,
          default: lit(0),
          codecRef: { codecId: 'pg/int4@1' },
        }),
      }),
      this.addColumn({
        schema: 'core',
        table: 'site',
        column: col('server', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
    ];
  }
}

MigrationCLI.run(import.meta.url, M);
