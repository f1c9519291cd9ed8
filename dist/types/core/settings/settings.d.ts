import type { InconclusiveReason } from '../reasons.ts';
export type Environment = Readonly<Record<string, string | undefined>>;
export interface Shard {
    /** Counted from 1. */
    index: number;
    count: number;
}
/** One entry of `projects`. What it leaves out is detected. */
export interface ProjectSetting {
    /** In the form of `workingDirectory`. */
    path: string;
    setupCommand?: string;
    testCommand?: string;
    testReports?: string[];
    /** Globs of the files outside its folder that it depends on. */
    also?: string[];
}
/** One entry of `services`: a database server, named by its image as in a workflow, or a command of the team's. */
export type Service = ({
    image: string;
} | {
    command: string;
}) & {
    env?: Record<string, string>;
    /** As in a workflow: `5432`, or `5433:5432` for a server that is reached at 5433. */
    ports?: (string | number)[];
};
/** Every setting, checked and with its default. `maxCost` here is `max-cost` as an input, a flag or a key. */
export interface Settings {
    anthropicApiKey?: string;
    githubToken?: string;
    baseUrl?: string;
    provider: 'anthropic' | 'bedrock' | 'vertex' | 'foundry';
    anthropicFederationRuleId?: string;
    anthropicOrganizationId?: string;
    anthropicServiceAccountId?: string;
    anthropicWorkspaceId?: string;
    model: string;
    claim?: string;
    /** Detected when unset; `none` switches the suite off. */
    testCommand?: string;
    /** Detected when unset; `none` switches setup off. */
    setupCommand?: string;
    /** Empty when it is switched off. */
    resetCommand?: string;
    /** Relative to the repository's root, with no leading or trailing slash; empty for the root. */
    workingDirectory: string;
    /** Each entry is `NAME` or `NAME=value`, as in `setupEnv`. */
    testEnv: string[];
    setupEnv: string[];
    /** Each is `host`, `*.domain` or `*`, with or without `:port`. */
    setupHosts: string[];
    testReports: string[];
    knownFailures: string[];
    /** A percentage. */
    minCoverage: number;
    projects: ProjectSetting[];
    /** By name. Taken from the workflows when unset. */
    services?: Record<string, Service>;
    headReports: string[];
    skipPaths: string[];
    drafts: 'verify' | 'skip';
    allowReset: boolean;
    network: 'none' | 'host';
    sandbox: 'bubblewrap' | 'none';
    failOn: 'inconclusive' | 'refuted' | 'never';
    tolerate: InconclusiveReason[];
    maxCost: number;
    timeoutMinutes: number;
    reviewers: string[];
    id?: string;
    /** Agent definitions as JSON text, in the form of Claude Code's `--agents`. */
    agents?: string;
    managedDir?: string;
    pluginDirs: string[];
    maxAgentDepth: number;
    maxConcurrentAgents: number;
    claimsFile: string;
    mode: 'auto' | 'audit' | 'backtest' | 'merge';
    last: number;
    shard?: Shard;
    shardsDir?: string;
}
export type SettingKey = keyof Settings;
/** Settings as a caller gives them: typed, or as the text of an input or a flag. */
export type GivenSettings = {
    [Key in SettingKey]?: Settings[Key] | string;
};
