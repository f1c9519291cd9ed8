import { type Command, Option } from 'commander';
import { UsageError } from '../../core/errors.ts';
import { keysFor, nameOf, SETTINGS } from '../../core/settings/schema.ts';
import type { SettingKey } from '../../core/settings/settings.ts';

const SECRETS: SettingKey[] = ['anthropicApiKey', 'githubToken'];
/** Flags that take no value. */
const SWITCHES: SettingKey[] = ['allowReset'];

const SANDBOX: SettingKey[] = [
  ...(['setupCommand', 'resetCommand', 'allowReset', 'workingDirectory', 'projects', 'testEnv', 'setupEnv'] as const),
  ...(['setupHosts', 'services', 'network', 'sandbox', 'timeoutMinutes'] as const),
];
const SUITE: SettingKey[] = [...SANDBOX, 'testCommand', 'testReports'];
const SOURCES: SettingKey[] = ['agents', 'managedDir', 'pluginDirs'];
const AGENTS: SettingKey[] = ['baseUrl', 'provider', 'model', 'maxCost', ...SOURCES];
const GATE: SettingKey[] = [...AGENTS, ...SUITE, 'knownFailures', 'minCoverage', 'failOn', 'tolerate', 'reviewers'];

/** Each of these commands takes every setting, so that one list of flags serves them all. Its help shows these. */
const SHOWN: Record<string, SettingKey[]> = {
  verify: [...GATE, 'claim', 'claimsFile', 'headReports', 'skipPaths'],
  replay: [...SANDBOX, 'testCommand', 'id'],
  hook: [...GATE, 'claim', 'skipPaths'],
  audit: [...GATE, 'claimsFile', 'shard'],
  backtest: [...GATE, 'skipPaths', 'last', 'shard'],
  merge: ['failOn', 'tolerate'],
  run: [...AGENTS, ...SANDBOX],
  agents: SOURCES,
  doctor: SUITE,
  init: SUITE,
  setup: ['services'],
};

export function addSettings(command: Command): void {
  const shown = SHOWN[command.name()];
  if (!shown) return;
  for (const key of keysFor('flag')) command.addOption(flagFor(key).hideHelp(!shown.includes(key)));
  // Known, so that the error does not repeat the secret as an unknown option's would.
  for (const key of SECRETS) {
    const refuse = (): never => {
      throw new UsageError(`A flag shows in the process list. Give ${nameOf(key)} as ${SETTINGS[key].variable}.`);
    };
    command.addOption(new Option(`--${nameOf(key)} <secret>`).argParser(refuse).hideHelp());
  }
}

function flagFor(key: SettingKey): Option {
  const { description, isList, default: fallback } = SETTINGS[key];
  const help = fallback ? `${description} (default: ${fallback})` : description;
  const option = SWITCHES.includes(key)
    ? new Option(`--${nameOf(key)}`, description)
    : new Option(`--${nameOf(key)} <${isList ? 'list' : 'value'}>`, help);
  if (isList) option.argParser((value, earlier?: string) => [earlier, value].filter(Boolean).join('\n'));
  return option.helpGroup('Settings (most are also keys of .github/refuter.yml):');
}
