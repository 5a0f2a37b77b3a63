import { badInput, quote } from "@hotboard/core";
import { GraphQLScalarType } from "graphql";
import { z } from "zod";

export const scalars = {
  DateTime: new GraphQLScalarType({
    name: "DateTime",
    serialize: (value) => (value instanceof Date ? value.toISOString() : value),
  }),
};

const FORMATS: Record<string, [z.ZodType, string]> = {
  DateTime: [z.iso.datetime({ offset: true }), 'an RFC 3339 time such as "2027-01-31T09:00:00Z"'],
  Date: [z.iso.date(), 'a date such as "2027-01-31"'],
};

/** Both scalars reach resolvers as text. They are checked as arguments, where the error can name the field. */
export function requireScalarFormat(field: string, typeName: string, value: unknown): void {
  const [format, expected] = FORMATS[typeName] ?? [];
  // PostgreSQL has no year 0.
  if (!format || (format.safeParse(value).success && !String(value).startsWith("0000"))) return;
  throw badInput(
    field,
    `"${field}" must be ${expected}; received ${quote(typeof value === "string" ? value : JSON.stringify(value))}.`,
  );
}
