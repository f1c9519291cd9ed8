/** An agent's last message. */
export interface FinalMessage {
    /** Capped, with no trailer. */
    text: string;
    /** It was cut off by `maxTurns` or by the output limit. */
    partial: boolean;
    /** What it changed under `isolation: worktree`, as a path in the output folder. */
    patch?: string;
}
