/** How a probe's program is altered, so that it must fail if it really ran to its end. */
export interface ProgramLanguage {
  file: RegExp;
  /** The start of a command, up to the program that it runs. */
  interpreter?: RegExp;
  /** Makes the program fail with the status `end`, an expression, wherever it would end by itself. It adds only single quotes. */
  failAtEnd(text: string, end: string): string;
  /** A program that exits 0 at once, for a command that checks what the program prints. */
  exitAtOnce(text: string): string;
}

/** Matches an interpreter with its options, where the next word, or a here-document, is the program. */
export function startedAs(names: string): RegExp {
  return new RegExp(`\\b(${names})(\\s+((-r|--require|--import|--loader)\\s+\\S+|-\\S*))*\\s*(<<|$)`);
}
