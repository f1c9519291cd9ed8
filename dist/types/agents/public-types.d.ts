/** What the library shows of agents. It imports nothing, so users' types need no other package. */
export type AgentSource = 'managed' | 'json' | 'project' | 'user' | 'plugin' | 'built-in';
export interface ListedAgent {
    name: string;
    description: string;
    /** As written in its file. Null allows every tool. */
    tools: string[] | null;
    disallowedTools: string[];
    model: string | null;
    source: AgentSource;
    file: string;
    /** What it gets when it is run by itself. */
    effectiveTools: string[];
    problems: string[];
}
export interface AgentListing {
    agents: (ListedAgent | {
        file: string;
        error: string;
    })[];
    warnings: string[];
}
