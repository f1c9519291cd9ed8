/** Keeps the first `most` characters, and marks a cut with an ellipsis. A cut never splits a surrogate pair. */
export function truncate(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

/** Keeps the start and the end of a long text, and says how much is gone. Give `length` if its middle is already gone. */
export function excerpt(text: string, most: number, length = text.length): string {
  if (length <= most) return text;
  const kept = Math.floor((most - 40) / 2);
  const start = text.slice(0, kept).replace(/[\ud800-\udbff]$/, '');
  const end = text.slice(-kept).replace(/^[\udc00-\udfff]/, '');
  return `${start} [... ${length - start.length - end.length} characters cut ...] ${end}`;
}
