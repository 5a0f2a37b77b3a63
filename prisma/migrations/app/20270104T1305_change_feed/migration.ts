#!/usr/bin/env -S node
import type { Contract as End } from '../../snapshots/aff2bcb0b99afbc9abf0cb6d71d360341069a55b688d0c22cb23ed19963d2500/contract';
import endContract from '../../snapshots/aff2bcb0b99afbc9abf0cb6d71d360341069a55b688d0c22cb23ed19963d2500/contract.json' with { type: 'json' };
import type { Contract as Start } from '../../snapshots/d1dfd4234c95473fd47a7535c7e21bf0ee699b78fdc1529fc9f75300f91e157d/contract';
import startContract from '../../snapshots/d1dfd4234c95473fd47a7535c7e21bf0ee699b78fdc1529fc9f75300f91e157d/contract.json' with { type: 'json' };
import {
  Migration,
  MigrationCLI,
  checkExpression,
  col,
  fn,
  lit,
  primaryKey,
  sql,
} from '@prisma/orm-postgres/migration';

export default class M extends Migration<Start, End> {
  override readonly startContractJson = startContract;
  override readonly endContractJson = endContract;

  override get operations() {
    return [
      this.createTable({
        schema: 'core',
        table: 'change_feed',
        columns: [
          col('created_at', 'timestamptz(3)', {
            notNull: true,
            default: fn(sql`now()`),
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('id', 'BIGSERIAL', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('tags', 'text[]', { notNull: true, codecRef: { codecId: 'pg/text@1', many: true } }),
          col('xid', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
        ],
        constraints: [
          primaryKey(['xid', 'id']),
          checkExpression(
            'change_feed_tags_elem_not_null_aecbe9e2',
            sql`array_position("tags", NULL) IS NULL`,
          ),
        ],
      }),
      this.createTable({
        schema: 'core',
        table: 'change_horizon',
        columns: [
          col('singleton', 'bool', {
            notNull: true,
            default: lit(true),
            codecRef: { codecId: 'pg/bool@1' },
          }),
          col('xid', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
        ],
        constraints: [primaryKey(['singleton'])],
      }),
    ];
  }
}

MigrationCLI.run(import.meta.url, M);
