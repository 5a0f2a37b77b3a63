#!/usr/bin/env -S node
import type { Contract as End } from '../../snapshots/5c81ccd51299eab65e5c5b046671e8fe8ae36ee2d84d02afa185df82f8d59c6d/contract';
import endContract from '../../snapshots/5c81ccd51299eab65e5c5b046671e8fe8ae36ee2d84d02afa185df82f8d59c6d/contract.json' with { type: 'json' };
import type { Contract as Start } from '../../snapshots/5df3dc853ad43e135a02bfa7a139c79b86a4792bf7bc23f5a04482e0d9249131/contract';
import startContract from '../../snapshots/5df3dc853ad43e135a02bfa7a139c79b86a4792bf7bc23f5a04482e0d9249131/contract.json' with { type: 'json' };
import { Migration, MigrationCLI, col, lit, sql } from '@prisma/orm-postgres/migration';

export default class M extends Migration<Start, End> {
  override readonly startContractJson = startContract;
  override readonly endContractJson = endContract;

  override get operations() {
    return [
      this.addColumn({
        schema: 'account',
        table: 'user',
        column: col('exemption', 'int8', {
          notNull: true,
          default: lit('0'),
          codecRef: { codecId: 'pg/int8@1' },
        }),
      }),
      this.addColumn({
        schema: 'account',
        table: 'user',
        column: col('key_skeleton', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
      this.addColumn({
        schema: 'account',
        table: 'user',
        column: col('name_skeleton', 'text', { codecRef: { codecId: 'pg/text@1' } }),
      }),
      this.addUnique({
        schema: 'account',
        table: 'user',
        constraint: 'user_key_skeleton_exemption_key',
        columns: ['key_skeleton', 'exemption'],
      }),
      this.addUnique({
        schema: 'account',
        table: 'user',
        constraint: 'user_name_skeleton_exemption_key',
        columns: ['name_skeleton', 'exemption'],
      }),
      this.createIndex({
        schema: 'account',
        table: 'user',
        index: 'user_without_skeletons_fc5735a8',
        columns: ['id'],
        extras: { where: sql`(name_skeleton IS NULL)` },
      }),
    ];
  }
}

MigrationCLI.run(import.meta.url, M);
