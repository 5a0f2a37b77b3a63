export interface TableRow {
  row: number;
  /** The cell of the column with this key, or undefined where there is no such column. */
  cell(key: string): string | undefined;
  /** A spreadsheet's sum of the rows above. */
  isTotal?: boolean;
  /** Set when the row could not be split into cells. */
  fault?: { reason: string; detail: string };
}
