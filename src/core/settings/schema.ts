import * as z from 'zod/v4';
import { INCONCLUSIVE_REASONS } from '../reasons.ts';
import {
  globList,
  hostList,
  kebabCase,
  listOf,
  oneOf,
  pathInRepository,
  percentage,
  plainText,
  positive,
  projectList,
  testNames,
  trimmed,
  type ValueKind,
  variables,
  wholeNumber,
} from './kinds.ts';
import { serviceMap } from './services.ts';
import type { SettingKey, Settings } from './settings.ts';

type Channel = 'input' | 'flag' | 'file';

interface Setting<Value> extends ValueKind<Value> {
  description: string;
  /** As a user would type it. */
  default?: string;
  /** Where it may be given; everywhere when unset. */
  channels?: readonly Channel[];
  /** The environment variable that stands in when it is not given. */
  variable?: string;
}

const shard = trimmed
  .regex(/^\d+\/\d+$/)
  .transform((share) => ({ index: Number(share.split('/')[0]), count: Number(share.split('/')[1]) }))
  .or(z.object({ index: z.int(), count: z.int() }))
  .refine(({ index, count }) => index >= 1 && index <= count && count <= 256);

// A change can edit the settings file of the next one, so the file never says where secrets go.
const NOT_IN_FILE = ['input', 'flag'] as const;
const INPUT_ONLY = ['input'] as const;

export const SETTINGS: { [Key in SettingKey]-?: Setting<NonNullable<Settings[Key]>> } = {
  anthropicApiKey: {
    ...plainText,
    description:
      'The key for the model. Outside a workflow, REFUTER_API_KEY comes before ANTHROPIC_API_KEY. With no credentials, only the suite runs.',
    channels: INPUT_ONLY,
    variable: 'ANTHROPIC_API_KEY',
  },
  githubToken: {
    ...plainText,
    description: "The token for the comment, the status and fetching. The workflow's own by default.",
    channels: INPUT_ONLY,
    variable: 'GITHUB_TOKEN',
  },
  baseUrl: {
    schema: trimmed.pipe(z.url({ protocol: /^https?$/ })),
    expected: 'an http or https URL',
    description: 'The endpoint: a gateway, or any server with the Messages API.',
    channels: NOT_IN_FILE,
    variable: 'ANTHROPIC_BASE_URL',
  },
  provider: {
    ...oneOf('anthropic', 'bedrock', 'vertex', 'foundry'),
    description: 'Who serves the model.',
    default: 'anthropic',
    channels: NOT_IN_FILE,
  },
  anthropicFederationRuleId: {
    ...plainText,
    description: "The federation rule that trades the job's OIDC token for model access, with no key.",
    channels: NOT_IN_FILE,
    variable: 'ANTHROPIC_FEDERATION_RULE_ID',
  },
  anthropicOrganizationId: {
    ...plainText,
    description: 'The organisation of the federation rule.',
    channels: NOT_IN_FILE,
    variable: 'ANTHROPIC_ORGANIZATION_ID',
  },
  anthropicServiceAccountId: {
    ...plainText,
    description: 'The service account to act as under federation.',
    channels: NOT_IN_FILE,
    variable: 'ANTHROPIC_SERVICE_ACCOUNT_ID',
  },
  anthropicWorkspaceId: {
    ...plainText,
    description: 'The workspace to bill, under federation or with a key that spans workspaces.',
    channels: NOT_IN_FILE,
    variable: 'ANTHROPIC_WORKSPACE_ID',
  },
  model: { ...plainText, description: 'The main model: haiku, sonnet, opus, fable or a full id.', default: 'sonnet' },
  claim: {
    ...plainText,
    description: "What the change claims. By default, the pull request's text or the commit messages.",
  },
  testCommand: { ...plainText, description: 'The command that runs the suite, or none. Detected on base by default.' },
  setupCommand: {
    ...plainText,
    description: 'Installs and builds, once per side, with network. Or none. Detected on base by default.',
  },
  resetCommand: {
    ...plainText,
    schema: trimmed.transform((command) => (command === 'none' ? '' : command)),
    description: 'Resets shared services before each suite run and probe under network: host. Or none.',
  },
  workingDirectory: {
    ...pathInRepository,
    description: "The project's folder in the repository, or in a workflow, from the workspace.",
    default: '.',
  },
  testEnv: {
    ...variables,
    description: 'Variables for the suite and probes: NAME for a secret of the job, or NAME=value for a plain value.',
    default: '',
  },
  setupEnv: { ...variables, description: 'Variables for setup alone, in the same two forms.', default: '' },
  setupHosts: {
    ...hostList,
    description: "More hosts that head's setup may reach: host, host:port, '*.domain', or '*' for all.",
    default: '',
  },
  testReports: {
    ...globList,
    description: 'Report files that the test command writes. Detected by default.',
    default: '',
  },
  knownFailures: {
    ...testNames,
    description: 'Files or tests that may fail, or not run, on both base and head.',
    default: '',
  },
  minCoverage: {
    ...percentage,
    description: 'The percentage of the changed statements that tests must run.',
    default: '0',
  },
  projects: {
    ...projectList,
    description: "The repository's projects, each with its folder and commands. Detected on base by default.",
    default: '',
  },
  services: {
    ...serviceMap,
    description:
      "The servers that run in each sandbox, as in a workflow. Or none. Those of base's workflows by default.",
  },
  headReports: {
    ...globList,
    description: 'Reports that your own CI wrote for this commit, so that the suite is not run again.',
    default: '',
    channels: NOT_IN_FILE,
  },
  skipPaths: { ...globList, description: 'A change wholly inside these globs passes unverified.', default: '' },
  drafts: {
    ...oneOf('verify', 'skip'),
    description: 'skip leaves a draft pull request unverified, and does not pass it.',
    default: 'verify',
  },
  allowReset: {
    schema: z.boolean().or(z.stringbool()),
    expected: 'true or false',
    description: "Lets the settings file's reset-command run outside CI.",
    default: 'false',
    channels: ['flag'],
  },
  network: { ...oneOf('none', 'host'), description: 'host lets the suite reach service containers.', default: 'none' },
  sandbox: {
    ...oneOf('bubblewrap', 'none'),
    description: "none runs the change's code unconfined, where bubblewrap cannot work.",
    default: 'bubblewrap',
  },
  failOn: {
    ...oneOf('inconclusive', 'refuted', 'never'),
    description: 'The mildest verdict that fails the gate: inconclusive, refuted or never.',
    default: 'inconclusive',
  },
  tolerate: {
    ...listOf(z.enum(INCONCLUSIVE_REASONS), `reasons (${INCONCLUSIVE_REASONS.join(', ')}) or none`),
    description: 'INCONCLUSIVE reasons that pass, or none.',
    default: 'disputed',
  },
  maxCost: { ...positive(100_000), description: 'The budget in US dollars, for all agents together.', default: '2' },
  timeoutMinutes: { ...positive(7200), description: 'The deadline for the whole run.', default: '30' },
  reviewers: {
    ...listOf(z.string(), 'agent names'),
    description: "More agents in the verifier's role. The worst verdict wins.",
    default: '',
  },
  id: {
    schema: z.union([z.number().transform(String), trimmed]).pipe(z.string().regex(/^\w[\w.-]{0,63}$/)),
    expected: 'up to 64 letters, digits, dots, dashes and underscores',
    description: 'Keeps the comments, statuses and artifacts of matrix jobs apart.',
  },
  agents: { ...plainText, description: 'Agents for this run, as JSON.', channels: NOT_IN_FILE },
  managedDir: {
    ...plainText,
    description: "A folder with an organisation's agents and policy.",
    channels: NOT_IN_FILE,
  },
  pluginDirs: { ...listOf(z.string(), 'folders'), description: 'Plugin folders that hold agents.', default: '' },
  maxAgentDepth: {
    ...wholeNumber(10),
    description: 'How many levels deep agents may delegate.',
    default: '3',
    variable: 'CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH',
  },
  maxConcurrentAgents: {
    ...wholeNumber(200),
    description: 'How many delegated agents run at once.',
    default: '20',
    variable: 'CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS',
  },
  claimsFile: {
    ...pathInRepository,
    description: 'The standing claims, which an audit verifies and every change must keep.',
    default: '.github/refuter-claims.md',
  },
  mode: {
    ...oneOf('auto', 'audit', 'backtest', 'merge'),
    description: 'What the action does: auto (the event decides), audit, backtest, or merge (shards).',
    default: 'auto',
    channels: INPUT_ONLY,
  },
  last: { ...wholeNumber(10_000), description: 'How many merged changes a backtest verifies.', default: '20' },
  shard: {
    schema: shard,
    expected: 'I/N, such as 2/4, with I from 1 to N and N at most 256',
    description: "This job's share of an audit or a backtest, as I/N.",
    channels: NOT_IN_FILE,
  },
  shardsDir: {
    ...plainText,
    description: "The folder that holds the shards' artifacts, to merge.",
    channels: INPUT_ONLY,
  },
};

export const SETTING_KEYS = Object.keys(SETTINGS) as SettingKey[];

/** The setting's one name as an input, a flag and a key of the settings file. */
export function nameOf(key: SettingKey): string {
  return kebabCase(key);
}

export function keysFor(channel: Channel): SettingKey[] {
  return SETTING_KEYS.filter((key) => SETTINGS[key].channels?.includes(channel) ?? true);
}
