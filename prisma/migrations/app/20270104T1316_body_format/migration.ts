#!/usr/bin/env -S node
import type { Contract as End } from '../../snapshots/5df3dc853ad43e135a02bfa7a139c79b86a4792bf7bc23f5a04482e0d9249131/contract';
import endContract from '../../snapshots/5df3dc853ad43e135a02bfa7a139c79b86a4792bf7bc23f5a04482e0d9249131/contract.json' with { type: 'json' };
import type { Contract as Start } from '../../snapshots/aff2bcb0b99afbc9abf0cb6d71d360341069a55b688d0c22cb23ed19963d2500/contract';
import startContract from '../../snapshots/aff2bcb0b99afbc9abf0cb6d71d360341069a55b688d0c22cb23ed19963d2500/contract.json' with { type: 'json' };
import { Migration, MigrationCLI, col, lit } from '@prisma/orm-postgres/migration';

export default class M extends Migration<Start, End> {
  override readonly startContractJson = startContract;
  override readonly endContractJson = endContract;

  override get operations() {
    return [
      this.addColumn({
        schema: 'article',
        table: 'article',
        column: col('format', 'text', {
          notNull: true,
          default: lit('MARKDOWN'),
          codecRef: { codecId: 'pg/text@1' },
        }),
      }),
      this.addColumn({
        schema: 'comment',
        table: 'comment',
        column: col('format', 'text', {
          notNull: true,
          default: lit('MARKDOWN'),
          codecRef: { codecId: 'pg/text@1' },
        }),
      }),
    ];
  }
}

MigrationCLI.run(import.meta.url, M);
