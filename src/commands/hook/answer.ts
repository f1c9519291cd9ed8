/** Claude Code gives `reason` to the agent, and shows `systemMessage` to the user. With neither, the agent stops. */
export interface HookAnswer {
  decision?: 'block';
  reason?: string;
  systemMessage?: string;
}
