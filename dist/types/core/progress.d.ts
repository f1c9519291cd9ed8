/** One line of progress. `source` is `suite`, `sandbox` or an agent's name. The text may hold others' words. */
export interface Progress {
    source: string;
    text: string;
}
