#!/usr/bin/env -S node
import type { Contract as End } from '../../snapshots/6b44c45bdfd490a32d51ded6a3ad1d5fe923da582f88abc5269479bb3cff0200/contract';
import endContract from '../../snapshots/6b44c45bdfd490a32d51ded6a3ad1d5fe923da582f88abc5269479bb3cff0200/contract.json' with { type: 'json' };
import type { Contract as Start } from '../../snapshots/c8c2827082b4f05ec6cd2b6c4eaf57ef9d1296d7091eefb4a22f453518f667a8/contract';
import startContract from '../../snapshots/c8c2827082b4f05ec6cd2b6c4eaf57ef9d1296d7091eefb4a22f453518f667a8/contract.json' with { type: 'json' };
import { Migration, MigrationCLI, col, primaryKey } from '@prisma/orm-postgres/migration';

export default class M extends Migration<Start, End> {
  override readonly startContractJson = startContract;
  override readonly endContractJson = endContract;

  override get operations() {
    return [
      this.createTable({
        schema: 'transfer',
        table: 'hidden_address',
        columns: [
          col('board_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('host', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('path', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['path', 'host', 'board_id'])],
      }),
    ];
  }
}

MigrationCLI.run(import.meta.url, M);
