#!/usr/bin/env -S node
import type { Contract as Start } from '../../snapshots/4d105c2a7c635d43293a952e84778a4e2821183cc38b7299b399ce1e8622eb25/contract';
import startContract from '../../snapshots/4d105c2a7c635d43293a952e84778a4e2821183cc38b7299b399ce1e8622eb25/contract.json' with { type: 'json' };
import type { Contract as End } from '../../snapshots/d1dfd4234c95473fd47a7535c7e21bf0ee699b78fdc1529fc9f75300f91e157d/contract';
import endContract from '../../snapshots/d1dfd4234c95473fd47a7535c7e21bf0ee699b78fdc1529fc9f75300f91e157d/contract.json' with { type: 'json' };
import { Migration, MigrationCLI, col, lit, primaryKey } from '@prisma/orm-postgres/migration';

export default class M extends Migration<Start, End> {
  override readonly startContractJson = startContract;
  override readonly endContractJson = endContract;

  override get operations() {
    return [
      this.createTable({
        schema: 'article',
        table: 'former_id',
        columns: [
          col('id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('post_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.addColumn({
        schema: 'views',
        table: 'article_count',
        column: col('unranked', 'int8', {
          notNull: true,
          default: lit('0'),
          codecRef: { codecId: 'pg/int8number@1' },
        }),
      }),
    ];
  }
}

MigrationCLI.run(import.meta.url, M);
