import { type Command, Option } from 'commander';
import { UsageError } from '../../core/errors.ts';
import { keysFor, nameOf, SETTINGS } from '../../core/settings/schema.ts';
import type { SettingKey } from '../../core/settings/settings.ts';

const SECRETS: SettingKey[] = ['anthropicApiKey', 'githubToken'];
/** Flags that take no value. */
const SWITCHES: SettingKey[] = ['allowReset'];

/** Every command takes every setting, so that one list of flags serves them all. Its help shows those in `shown`. */
export function addSettings(command: Command, shown: SettingKey[]): Command {
  for (const key of keysFor('flag')) {
    const { description, isList, default: fallback } = SETTINGS[key];
    const option = SWITCHES.includes(key)
      ? new Option(`--${nameOf(key)}`, description)
      : new Option(
          `--${nameOf(key)} <${isList ? 'list' : 'value'}>`,
          fallback ? `${description} (default: ${fallback})` : description,
        );
    if (isList) option.argParser((value, earlier?: string) => [earlier, value].filter(Boolean).join('\n'));
    command.addOption(
      option.helpGroup('Settings (most are also keys of .github/refuter.yml):').hideHelp(!shown.includes(key)),
    );
  }
  // Known, so that the error does not repeat the secret as an unknown option's would.
  for (const key of SECRETS) {
    const refuse = (): never => {
      throw new UsageError(`A flag shows in the process list. Give ${nameOf(key)} as ${SETTINGS[key].variable}.`);
    };
    command.addOption(new Option(`--${nameOf(key)} <secret>`).argParser(refuse).hideHelp());
  }
  return command;
}

export function withOutput(command: Command): Command {
  return command
    .option('--out <dir>', 'The folder for the result, report and transcripts. (default: refuter-out)')
    .option('--json', 'Print only the result, as JSON.')
    .option('--quiet', 'Show no progress.');
}

export const SANDBOX_SETTINGS: SettingKey[] = [
  ...(['setupCommand', 'resetCommand', 'allowReset', 'workingDirectory', 'projects', 'testEnv', 'setupEnv'] as const),
  ...(['network', 'sandbox', 'timeoutMinutes'] as const),
];
export const SOURCE_SETTINGS: SettingKey[] = ['agents', 'managedDir', 'pluginDirs'];
export const AGENT_SETTINGS: SettingKey[] = ['baseUrl', 'provider', 'model', 'maxCost', ...SOURCE_SETTINGS];
export const GATE_SETTINGS: SettingKey[] = [
  ...AGENT_SETTINGS,
  ...SANDBOX_SETTINGS,
  ...(['testCommand', 'testReports', 'knownFailures', 'failOn', 'tolerate', 'reviewers'] as const),
];
