/** What people, spreadsheets and data tools put in a cell that has no value. */
export const isPlaceholder = (text: string): boolean =>
  /^([-–—.?]+|#?n\.?\/?a\.?|<na>|na[nt]|-?inf(inity)?|null|nil|none|undefined|unknown|#[a-z/0]+[!?]|없음|해당 ?없음|미상|알 ?수 ?없음)$/i.test(
    text,
  );
