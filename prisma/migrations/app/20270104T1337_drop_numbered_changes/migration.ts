#!/usr/bin/env -S node
import type { Contract as End } from '../../snapshots/48340b31a9026defa50c4654066e4463435fd1d6c48d8cf5097b577543e89b98/contract';
import endContract from '../../snapshots/48340b31a9026defa50c4654066e4463435fd1d6c48d8cf5097b577543e89b98/contract.json' with { type: 'json' };
import type { Contract as Start } from '../../snapshots/5c81ccd51299eab65e5c5b046671e8fe8ae36ee2d84d02afa185df82f8d59c6d/contract';
import startContract from '../../snapshots/5c81ccd51299eab65e5c5b046671e8fe8ae36ee2d84d02afa185df82f8d59c6d/contract.json' with { type: 'json' };
import { Migration, MigrationCLI } from '@prisma/orm-postgres/migration';

export default class M extends Migration<Start, End> {
  override readonly startContractJson = startContract;
  override readonly endContractJson = endContract;

  override get operations() {
    return [
      this.dropTable({ schema: 'core', table: 'change' }),
      this.dropTable({ schema: 'core', table: 'change_counter' }),
    ];
  }
}

MigrationCLI.run(import.meta.url, M);
