#!/usr/bin/env -S node
import type { Contract as End } from '../../snapshots/c8c2827082b4f05ec6cd2b6c4eaf57ef9d1296d7091eefb4a22f453518f667a8/contract';
import endContract from '../../snapshots/c8c2827082b4f05ec6cd2b6c4eaf57ef9d1296d7091eefb4a22f453518f667a8/contract.json' with { type: 'json' };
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

export default class M extends Migration<never, End> {
  override readonly endContractJson = endContract;

  override get operations() {
    return [
      this.createSchema({ schema: 'account' }),
      this.createSchema({ schema: 'article' }),
      this.createSchema({ schema: 'comment' }),
      this.createSchema({ schema: 'core' }),
      this.createSchema({ schema: 'image' }),
      this.createSchema({ schema: 'likes' }),
      this.createSchema({ schema: 'moderation' }),
      this.createSchema({ schema: 'notification' }),
      this.createSchema({ schema: 'public' }),
      this.createSchema({ schema: 'ranking' }),
      this.createSchema({ schema: 'search' }),
      this.createSchema({ schema: 'transfer' }),
      this.createSchema({ schema: 'views' }),
      this.createTable({
        schema: 'account',
        table: 'claim_code',
        columns: [
          col('expires_at', 'timestamptz(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('id', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('issuer_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('user_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.createTable({
        schema: 'account',
        table: 'identity',
        columns: [
          col('id', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('not_before', 'timestamptz(3)', {
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('user_id', 'int8', { codecRef: { codecId: 'pg/int8@1' } }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.createTable({
        schema: 'account',
        table: 'revoked_token',
        columns: [
          col('expires_at', 'timestamptz(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('id', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.createTable({
        schema: 'account',
        table: 'session',
        columns: [
          col('expires_at', 'timestamptz(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('id', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('user_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.createTable({
        schema: 'account',
        table: 'user',
        columns: [
          col('ban_reason', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('banned_until', 'timestamptz(3)', {
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('bio', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('created_at', 'timestamptz(3)', {
            notNull: true,
            default: fn(sql`now()`),
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('name', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('name_key', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('password_hash', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('role', 'text', {
            notNull: true,
            default: lit('MEMBER'),
            codecRef: { codecId: 'pg/text@1' },
          }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.createTable({
        schema: 'article',
        table: 'article',
        columns: [
          col('author_id', 'int8', { codecRef: { codecId: 'pg/int8@1' } }),
          col('board_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('body', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('created_at', 'timestamptz(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('edited_at', 'timestamptz(3)', {
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('locked', 'bool', {
            notNull: true,
            default: lit(false),
            codecRef: { codecId: 'pg/bool@1' },
          }),
          col('pinned', 'bool', {
            notNull: true,
            default: lit(false),
            codecRef: { codecId: 'pg/bool@1' },
          }),
          col('removed_at', 'timestamptz(3)', {
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('title', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('version', 'int4', {
            notNull: true,
            default: lit(1),
            codecRef: { codecId: 'pg/int4@1' },
          }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.createTable({
        schema: 'article',
        table: 'board',
        columns: [
          col('description', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('name', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('position', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
          col('posting_role', 'text', {
            notNull: true,
            default: lit('MEMBER'),
            codecRef: { codecId: 'pg/text@1' },
          }),
          col('slug', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.createTable({
        schema: 'article',
        table: 'old_address',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('board_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('comment_id', 'int8', { codecRef: { codecId: 'pg/int8@1' } }),
          col('host', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('path', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['path', 'article_id'])],
      }),
      this.createTable({
        schema: 'article',
        table: 'page_range',
        columns: [
          col('board_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('count', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
          col('first_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('level', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
        ],
        constraints: [primaryKey(['board_id', 'level', 'first_id'])],
      }),
      this.createTable({
        schema: 'article',
        table: 'source',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('board_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('source_id', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('url', 'text', { codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['source_id', 'board_id'])],
      }),
      this.createTable({
        schema: 'comment',
        table: 'comment',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('author_id', 'int8', { codecRef: { codecId: 'pg/int8@1' } }),
          col('body', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('created_at', 'timestamptz(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('edited_at', 'timestamptz(3)', {
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('hidden', 'bool', {
            notNull: true,
            default: lit(false),
            codecRef: { codecId: 'pg/bool@1' },
          }),
          col('id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('parent_id', 'int8', { codecRef: { codecId: 'pg/int8@1' } }),
          col('path', 'bytea', { notNull: true, codecRef: { codecId: 'pg/bytea@1' } }),
          col('removed_at', 'timestamptz(3)', {
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.createTable({
        schema: 'comment',
        table: 'commenter',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('author_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('first_at', 'timestamptz(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
        ],
        constraints: [primaryKey(['article_id', 'author_id'])],
      }),
      this.createTable({
        schema: 'comment',
        table: 'reconciliation',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('singleton', 'bool', {
            notNull: true,
            default: lit(true),
            codecRef: { codecId: 'pg/bool@1' },
          }),
        ],
        constraints: [primaryKey(['singleton'])],
      }),
      this.createTable({
        schema: 'comment',
        table: 'thread',
        columns: [
          col('abandoned', 'bool', {
            notNull: true,
            default: lit(false),
            codecRef: { codecId: 'pg/bool@1' },
          }),
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('change_count', 'int4', {
            notNull: true,
            default: lit(0),
            codecRef: { codecId: 'pg/int4@1' },
          }),
          col('comment_count', 'int4', {
            notNull: true,
            default: lit(0),
            codecRef: { codecId: 'pg/int4@1' },
          }),
          col('commenter_count', 'int4', {
            notNull: true,
            default: lit(0),
            codecRef: { codecId: 'pg/int4@1' },
          }),
        ],
        constraints: [primaryKey(['article_id'])],
      }),
      this.createTable({
        schema: 'comment',
        table: 'thread_change',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('comment_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('n', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
        ],
        constraints: [primaryKey(['article_id', 'n'])],
      }),
      this.createTable({
        schema: 'core',
        table: 'audit_entry',
        columns: [
          col('action', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('actor_id', 'int8', { codecRef: { codecId: 'pg/int8@1' } }),
          col('created_at', 'timestamptz(3)', {
            notNull: true,
            default: fn(sql`now()`),
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('reason', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('target_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('target_kind', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.createTable({
        schema: 'core',
        table: 'change',
        columns: [
          col('created_at', 'timestamptz(3)', {
            notNull: true,
            default: fn(sql`now()`),
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('n', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8number@1' } }),
          col('tags', 'text[]', { notNull: true, codecRef: { codecId: 'pg/text@1', many: true } }),
        ],
        constraints: [
          primaryKey(['n']),
          checkExpression(
            'change_tags_elem_not_null_aecbe9e2',
            sql`array_position("tags", NULL) IS NULL`,
          ),
        ],
      }),
      this.createTable({
        schema: 'core',
        table: 'change_counter',
        columns: [
          col('n', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8number@1' } }),
          col('singleton', 'bool', {
            notNull: true,
            default: lit(true),
            codecRef: { codecId: 'pg/bool@1' },
          }),
        ],
        constraints: [primaryKey(['singleton'])],
      }),
      this.createTable({
        schema: 'core',
        table: 'failed_event',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('attempts', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
          col('audit_id', 'int8', { codecRef: { codecId: 'pg/int8@1' } }),
          col('comment_id', 'int8', { codecRef: { codecId: 'pg/int8@1' } }),
          col('consumer', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('created_at', 'timestamptz(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('error', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('retry_at', 'timestamptz(3)', {
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('type', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.createTable({
        schema: 'core',
        table: 'idempotency_key',
        columns: [
          col('created_at', 'timestamptz(3)', {
            notNull: true,
            default: fn(sql`now()`),
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('fingerprint', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('key', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('result_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('user_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
        ],
        constraints: [primaryKey(['user_id', 'key'])],
      }),
      this.createTable({
        schema: 'core',
        table: 'outbox',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('audit_id', 'int8', { codecRef: { codecId: 'pg/int8@1' } }),
          col('comment_id', 'int8', { codecRef: { codecId: 'pg/int8@1' } }),
          col('consumer', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('created_at', 'timestamptz(3)', {
            notNull: true,
            default: fn(sql`now()`),
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('id', 'BIGSERIAL', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('request_ids', 'text', { codecRef: { codecId: 'pg/text@1' } }),
          col('type', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['consumer', 'id'])],
      }),
      this.createTable({
        schema: 'core',
        table: 'site',
        columns: [
          col('id', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('seeded', 'bool', {
            notNull: true,
            default: lit(false),
            codecRef: { codecId: 'pg/bool@1' },
          }),
          col('singleton', 'bool', {
            notNull: true,
            default: lit(true),
            codecRef: { codecId: 'pg/bool@1' },
          }),
          col('time_zone', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['singleton'])],
      }),
      this.createTable({
        schema: 'image',
        table: 'image',
        columns: [
          col('bytes', 'bytea', { notNull: true, codecRef: { codecId: 'pg/bytea@1' } }),
          col('created_at', 'timestamptz(3)', {
            notNull: true,
            default: fn(sql`now()`),
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('format', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('id', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('owner_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('sweep_at', 'timestamptz(3)', {
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.createTable({
        schema: 'image',
        table: 'image_use',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('comment_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('image_id', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['image_id', 'article_id', 'comment_id'])],
      }),
      this.createTable({
        schema: 'likes',
        table: 'article_count',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('count', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8number@1' } }),
          col('imported', 'int4', {
            notNull: true,
            default: lit(0),
            codecRef: { codecId: 'pg/int4@1' },
          }),
        ],
        constraints: [primaryKey(['article_id'])],
      }),
      this.createTable({
        schema: 'likes',
        table: 'article_hour',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('count', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
          col('hour', 'timestamptz(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
        ],
        constraints: [primaryKey(['article_id', 'hour'])],
      }),
      this.createTable({
        schema: 'likes',
        table: 'article_like',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('created_at', 'timestamptz(3)', {
            notNull: true,
            default: fn(sql`now()`),
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('user_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
        ],
        constraints: [primaryKey(['user_id', 'article_id'])],
      }),
      this.createTable({
        schema: 'likes',
        table: 'comment_count',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('comment_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('count', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8number@1' } }),
          col('imported', 'int4', {
            notNull: true,
            default: lit(0),
            codecRef: { codecId: 'pg/int4@1' },
          }),
        ],
        constraints: [primaryKey(['comment_id'])],
      }),
      this.createTable({
        schema: 'likes',
        table: 'comment_like',
        columns: [
          col('comment_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('created_at', 'timestamptz(3)', {
            notNull: true,
            default: fn(sql`now()`),
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('user_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
        ],
        constraints: [primaryKey(['user_id', 'comment_id'])],
      }),
      this.createTable({
        schema: 'likes',
        table: 'reconcile_cursor',
        columns: [
          col('after', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('kind', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['kind'])],
      }),
      this.createTable({
        schema: 'moderation',
        table: 'report',
        columns: [
          col('created_at', 'timestamptz(3)', {
            notNull: true,
            default: fn(sql`now()`),
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('reason', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('reporter_id', 'int8', { codecRef: { codecId: 'pg/int8@1' } }),
          col('resolved', 'bool', {
            notNull: true,
            default: lit(false),
            codecRef: { codecId: 'pg/bool@1' },
          }),
          col('target_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('target_kind', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.createTable({
        schema: 'notification',
        table: 'inbox',
        columns: [
          col('newest_n', 'int4', {
            notNull: true,
            default: lit(0),
            codecRef: { codecId: 'pg/int4@1' },
          }),
          col('read_n', 'int4', {
            notNull: true,
            default: lit(0),
            codecRef: { codecId: 'pg/int4@1' },
          }),
          col('user_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
        ],
        constraints: [primaryKey(['user_id'])],
      }),
      this.createTable({
        schema: 'notification',
        table: 'notification',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('cause_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('comment_id', 'int8', { codecRef: { codecId: 'pg/int8@1' } }),
          col('id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('kind', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('n', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
          col('recipient_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.createTable({
        schema: 'ranking',
        table: 'score',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('board_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('day', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
          col('points', 'float8', { notNull: true, codecRef: { codecId: 'pg/float8@1' } }),
          col('rising', 'float8', { notNull: true, codecRef: { codecId: 'pg/float8@1' } }),
          col('rising_until', 'int4', { codecRef: { codecId: 'pg/int4@1' } }),
          col('trend', 'float8', { notNull: true, codecRef: { codecId: 'pg/float8@1' } }),
        ],
        constraints: [primaryKey(['article_id'])],
      }),
      this.createTable({
        schema: 'ranking',
        table: 'state',
        columns: [
          col('formula', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('revision', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('singleton', 'bool', {
            notNull: true,
            default: lit(true),
            codecRef: { codecId: 'pg/bool@1' },
          }),
          col('sweep_before', 'int8', { codecRef: { codecId: 'pg/int8@1' } }),
          col('swept_count', 'int4', {
            notNull: true,
            default: lit(0),
            codecRef: { codecId: 'pg/int4@1' },
          }),
        ],
        constraints: [primaryKey(['singleton'])],
      }),
      this.createTable({
        schema: 'search',
        table: 'block',
        columns: [
          col('last_term', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
          col('lists', 'bytea', { notNull: true, codecRef: { codecId: 'pg/bytea@1' } }),
          col('segment_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('starts', 'int2[]', {
            notNull: true,
            codecRef: { codecId: 'pg/int2@1', many: true },
          }),
          col('terms', 'int4[]', { notNull: true, codecRef: { codecId: 'pg/int4@1', many: true } }),
        ],
        constraints: [
          primaryKey(['segment_id', 'last_term']),
          checkExpression(
            'block_starts_elem_not_null_75da482b',
            sql`array_position("starts", NULL) IS NULL`,
          ),
          checkExpression(
            'block_terms_elem_not_null_8c5a2491',
            sql`array_position("terms", NULL) IS NULL`,
          ),
        ],
      }),
      this.createTable({
        schema: 'search',
        table: 'segment',
        columns: [
          col('bytes', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
          col('corpus', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('dead', 'bytea', { notNull: true, codecRef: { codecId: 'pg/bytea@1' } }),
          col('documents', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
          col('fingerprints', 'bytea', { notNull: true, codecRef: { codecId: 'pg/bytea@1' } }),
          col('id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('ids', 'bytea', { notNull: true, codecRef: { codecId: 'pg/bytea@1' } }),
          col('length', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('lengths', 'bytea', { notNull: true, codecRef: { codecId: 'pg/bytea@1' } }),
          col('max_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('min_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('revision', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.createTable({
        schema: 'search',
        table: 'sweep',
        columns: [
          col('before', 'int8', { codecRef: { codecId: 'pg/int8@1' } }),
          col('corpus', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
          col('identity', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['corpus'])],
      }),
      this.createTable({
        schema: 'transfer',
        table: 'imported_author',
        columns: [
          col('board_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('key', 'bytea', { notNull: true, codecRef: { codecId: 'pg/bytea@1' } }),
          col('user_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
        ],
        constraints: [primaryKey(['key', 'board_id'])],
      }),
      this.createTable({
        schema: 'transfer',
        table: 'imported_comment',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('comment_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('source_id', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['article_id', 'source_id'])],
      }),
      this.createTable({
        schema: 'views',
        table: 'applied_batch',
        columns: [
          col('applied_at', 'timestamptz(3)', {
            notNull: true,
            default: fn(sql`now()`),
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('id', 'text', { notNull: true, codecRef: { codecId: 'pg/text@1' } }),
        ],
        constraints: [primaryKey(['id'])],
      }),
      this.createTable({
        schema: 'views',
        table: 'article_count',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('count', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8number@1' } }),
        ],
        constraints: [primaryKey(['article_id'])],
      }),
      this.createTable({
        schema: 'views',
        table: 'article_hour',
        columns: [
          col('article_id', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8@1' } }),
          col('count', 'int8', { notNull: true, codecRef: { codecId: 'pg/int8number@1' } }),
          col('hour', 'timestamptz(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
        ],
        constraints: [primaryKey(['article_id', 'hour'])],
      }),
      this.createTable({
        schema: 'views',
        table: 'ledger_horizon',
        columns: [
          col('opened_at', 'timestamptz(3)', {
            notNull: true,
            codecRef: { codecId: 'pg/timestamptz-date@1', typeParams: { precision: 3 } },
          }),
          col('shard', 'int4', { notNull: true, codecRef: { codecId: 'pg/int4@1' } }),
        ],
        constraints: [primaryKey(['shard'])],
      }),
      this.addUnique({
        schema: 'account',
        table: 'claim_code',
        constraint: 'claim_code_user_id_key',
        columns: ['user_id'],
      }),
      this.addUnique({
        schema: 'account',
        table: 'identity',
        constraint: 'identity_user_id_key',
        columns: ['user_id'],
      }),
      this.addUnique({
        schema: 'account',
        table: 'user',
        constraint: 'user_name_key_key',
        columns: ['name_key'],
      }),
      this.addUnique({
        schema: 'article',
        table: 'board',
        constraint: 'board_slug_key',
        columns: ['slug'],
      }),
      this.addUnique({
        schema: 'notification',
        table: 'notification',
        constraint: 'notification_cause_id_key',
        columns: ['cause_id'],
      }),
      this.addUnique({
        schema: 'notification',
        table: 'notification',
        constraint: 'notification_recipient_id_n_key',
        columns: ['recipient_id', 'n'],
      }),
      this.createIndex({
        schema: 'account',
        table: 'revoked_token',
        index: 'revoked_token_expires_at_idx_35365ada',
        columns: ['expires_at'],
      }),
      this.createIndex({
        schema: 'account',
        table: 'session',
        index: 'session_expires_at_idx_35365ada',
        columns: ['expires_at'],
      }),
      this.createIndex({
        schema: 'account',
        table: 'session',
        index: 'session_user_id_idx_6c952402',
        columns: ['user_id'],
      }),
      this.createIndex({
        schema: 'account',
        table: 'user',
        index: 'user_banned_516b4e93',
        columns: ['id'],
        extras: { where: sql`(ban_reason IS NOT NULL)` },
      }),
      this.createIndex({
        schema: 'account',
        table: 'user',
        index: 'user_staff_8f15038f',
        columns: ['role', 'id'],
        extras: { where: sql`(role <> 'MEMBER'::text)` },
      }),
      this.createIndex({
        schema: 'article',
        table: 'article',
        index: 'article_by_author_375e8b61',
        columns: ['author_id', 'id'],
        extras: { where: sql`(author_id IS NOT NULL)` },
      }),
      this.createIndex({
        schema: 'article',
        table: 'article',
        index: 'article_live_afa9ad2c',
        columns: ['board_id', 'id'],
        extras: { where: sql`(removed_at IS NULL)` },
      }),
      this.createIndex({
        schema: 'article',
        table: 'article',
        index: 'article_pinned_f52ac83b',
        columns: ['board_id', 'id'],
        extras: { where: sql`pinned` },
      }),
      this.createIndex({
        schema: 'article',
        table: 'article',
        index: 'article_removed_173f3316',
        columns: ['removed_at', 'id'],
        extras: { where: sql`(removed_at IS NOT NULL)` },
      }),
      this.createIndex({
        schema: 'comment',
        table: 'comment',
        index: 'comment_by_author_375e8b61',
        columns: ['author_id', 'id'],
        extras: { where: sql`(author_id IS NOT NULL)` },
      }),
      this.createIndex({
        schema: 'comment',
        table: 'comment',
        index: 'comment_reading_order_4ed37ba1',
        columns: ['article_id', 'path'],
      }),
      this.createIndex({
        schema: 'comment',
        table: 'comment',
        index: 'comment_removed_173f3316',
        columns: ['removed_at', 'id'],
        extras: { where: sql`(removed_at IS NOT NULL)` },
      }),
      this.createIndex({
        schema: 'comment',
        table: 'comment',
        index: 'comment_replies_ce4796cb',
        columns: ['parent_id', 'id'],
        extras: { where: sql`(parent_id IS NOT NULL)` },
      }),
      this.createIndex({
        schema: 'comment',
        table: 'commenter',
        index: 'commenter_first_at_idx_8ff1cce0',
        columns: ['first_at'],
      }),
      this.createIndex({
        schema: 'comment',
        table: 'thread',
        index: 'thread_abandoned_4d232143',
        columns: ['article_id'],
        extras: { where: sql`abandoned` },
      }),
      this.createIndex({
        schema: 'core',
        table: 'audit_entry',
        index: 'audit_entry_actor_id_idx_69a2164d',
        columns: ['actor_id'],
      }),
      this.createIndex({
        schema: 'core',
        table: 'failed_event',
        index: 'failed_event_consumer_retry_at_idx_34974e32',
        columns: ['consumer', 'retry_at'],
      }),
      this.createIndex({
        schema: 'core',
        table: 'idempotency_key',
        index: 'idempotency_key_created_at_idx_225d8c0f',
        columns: ['created_at'],
      }),
      this.createIndex({
        schema: 'image',
        table: 'image',
        index: 'image_by_owner_87a2ee28',
        columns: ['owner_id', 'created_at'],
      }),
      this.createIndex({
        schema: 'image',
        table: 'image',
        index: 'image_to_sweep_a61ee342',
        columns: ['sweep_at'],
        extras: { where: sql`(sweep_at IS NOT NULL)` },
      }),
      this.createIndex({
        schema: 'image',
        table: 'image_use',
        index: 'image_use_by_post_c8ee8115',
        columns: ['article_id', 'comment_id'],
      }),
      this.createIndex({
        schema: 'image',
        table: 'image_use',
        index: 'image_use_image_id_idx_07d46388',
        columns: ['image_id'],
      }),
      this.createIndex({
        schema: 'likes',
        table: 'article_hour',
        index: 'article_hour_hour_idx_4913b1c9',
        columns: ['hour'],
      }),
      this.createIndex({
        schema: 'likes',
        table: 'article_like',
        index: 'article_like_article_id_user_id_idx_cdcedaff',
        columns: ['article_id', 'user_id'],
      }),
      this.createIndex({
        schema: 'likes',
        table: 'article_like',
        index: 'article_like_user_id_created_at_idx_b562028f',
        columns: ['user_id', 'created_at'],
      }),
      this.createIndex({
        schema: 'likes',
        table: 'comment_count',
        index: 'comment_count_article_id_idx_fafef5f5',
        columns: ['article_id'],
      }),
      this.createIndex({
        schema: 'likes',
        table: 'comment_like',
        index: 'comment_like_comment_id_user_id_idx_bf20bf7d',
        columns: ['comment_id', 'user_id'],
      }),
      this.createIndex({
        schema: 'moderation',
        table: 'report',
        index: 'report_by_reporter_3eeed9a0',
        columns: ['reporter_id'],
      }),
      this.createIndex({
        schema: 'moderation',
        table: 'report',
        index: 'report_queue_f1b7c0d6',
        columns: ['resolved', 'id'],
      }),
      this.createIndex({
        schema: 'ranking',
        table: 'score',
        index: 'score_by_day_cd180ca9',
        columns: ['board_id', 'day', 'points', 'article_id'],
      }),
      this.createIndex({
        schema: 'ranking',
        table: 'score',
        index: 'score_by_lapse_c6bf73d4',
        columns: ['rising_until'],
        extras: { where: sql`(rising_until IS NOT NULL)` },
      }),
      this.createIndex({
        schema: 'ranking',
        table: 'score',
        index: 'score_by_points_d780a26d',
        columns: ['board_id', 'points', 'article_id'],
      }),
      this.createIndex({
        schema: 'ranking',
        table: 'score',
        index: 'score_by_rising_98c5b6a5',
        columns: ['board_id', 'rising', 'article_id'],
        extras: { where: sql`(rising_until IS NOT NULL)` },
      }),
      this.createIndex({
        schema: 'ranking',
        table: 'score',
        index: 'score_by_trend_d54aa92d',
        columns: ['board_id', 'trend', 'article_id'],
      }),
      this.createIndex({
        schema: 'views',
        table: 'article_hour',
        index: 'article_hour_hour_idx_4913b1c9',
        columns: ['hour'],
      }),
      this.addForeignKey({
        schema: 'account',
        table: 'claim_code',
        foreignKey: {
          name: 'claim_code_user_id_fkey',
          columns: ['user_id'],
          references: { schema: 'account', table: 'user', columns: ['id'] },
          onDelete: 'cascade',
        },
      }),
      this.addForeignKey({
        schema: 'account',
        table: 'session',
        foreignKey: {
          name: 'session_user_id_fkey',
          columns: ['user_id'],
          references: { schema: 'account', table: 'user', columns: ['id'] },
          onDelete: 'cascade',
        },
      }),
      this.addForeignKey({
        schema: 'image',
        table: 'image_use',
        foreignKey: {
          name: 'image_use_image_id_fkey',
          columns: ['image_id'],
          references: { schema: 'image', table: 'image', columns: ['id'] },
          onDelete: 'cascade',
        },
      }),
    ];
  }
}

MigrationCLI.run(import.meta.url, M);
