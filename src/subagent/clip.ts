/** Keeps the start and the end of a long text, and says how much is gone. */
export function clip(text: string, most: number): string {
  if (text.length <= most) return text;
  const kept = Math.floor((most - 40) / 2);
  return `${text.slice(0, kept)} [... ${text.length - 2 * kept} characters cut ...] ${text.slice(-kept)}`;
}

/** Near enough for code and prose, where no count from the model is at hand. */
export function roughTokens(content: unknown): number {
  return Math.ceil((typeof content === 'string' ? content : JSON.stringify(content)).length / 4);
}
