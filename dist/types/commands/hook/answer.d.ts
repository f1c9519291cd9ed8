import type { Result } from '../../core/result/result.ts';
/** Claude Code gives `reason` to the agent, and shows `systemMessage` to the user. With neither, the agent stops. */
export interface HookAnswer {
    decision?: 'block';
    reason?: string;
    systemMessage?: string;
}
export declare function hold(result: Result, out: string): HookAnswer;
export declare function letGo(warning?: string | null): HookAnswer;
/** What the user is told when the agent stops with work that was not confirmed. */
export declare function warningOf({ verdict, reason, summary }: Result, out: string): string | null;
