import { parse } from 'yaml';
import { asSeen } from './as-seen.ts';
import { messageOf, UsageError } from './errors.ts';
import { keysFor, nameOf, SETTING_KEYS, SETTINGS } from './schema.ts';
import type { Environment, GivenSettings, SettingKey, Settings } from './settings.ts';

export const SETTINGS_FILE = '.github/refuter.yml';

type Values = Partial<Record<SettingKey, unknown>>;

/** Given settings win over the environment, then the settings file, then the defaults. Reports all faults at once. */
export function resolveSettings(given: GivenSettings, env: Environment, fileText: string | null = null): Settings {
  const faults = Object.keys(given)
    .filter((key) => !Object.hasOwn(SETTINGS, key))
    .map((key) => `There is no setting "${key}".`);
  const fromFile = readFile(fileText ?? '', faults);
  const settings: Values = {};

  for (const key of SETTING_KEYS) {
    const { schema, expected, variable, default: fallback } = SETTINGS[key];
    // ANTHROPIC_BASE_URL names Anthropic's API, and must not redirect a cloud provider's credentials.
    const ambient = variable && !(key === 'baseUrl' && isCloud(given)) ? env[variable] : undefined;
    const sources: [origin: string, value: unknown][] = [
      [nameOf(key), given[key]],
      [variable ?? '', ambient],
      [`${nameOf(key)} in ${SETTINGS_FILE}`, fromFile[key]],
    ];
    const [origin, value] = sources.find(([, candidate]) => isSet(candidate)) ?? ['', fallback];
    if (value === undefined) continue;
    const checked = schema.safeParse(value);
    if (checked.success) settings[key] = checked.data;
    else faults.push(`${origin} must be ${expected}, not ${excerpt(value)}.`);
  }

  if (faults.length > 0) throw new UsageError(faults.join('\n'));
  return settings as Settings;
}

function readFile(text: string, faults: string[]): Values {
  const values: Values = {};
  for (const [name, value] of Object.entries(parseMapping(text))) {
    const key = SETTING_KEYS.find((candidate) => nameOf(candidate) === name);
    if (!key) {
      faults.push(`${SETTINGS_FILE} has no setting "${name}". It takes: ${keysFor('file').map(nameOf).join(', ')}.`);
    } else if (!keysFor('file').includes(key)) {
      faults.push(`${name} is never read from ${SETTINGS_FILE}. Remove it, and give it to the workflow or command.`);
    } else {
      values[key] = value;
    }
  }
  return values;
}

function parseMapping(text: string): object {
  let parsed: unknown;
  try {
    // Every value stays text, as it is in an input or a flag: `test-command: true` is a command.
    parsed = parse(asSeen(text), { schema: 'failsafe', logLevel: 'error' }) || {};
  } catch (error) {
    const cause = messageOf(error).split('\n')[0]?.replace(/:$/, '');
    throw new UsageError(`${SETTINGS_FILE} is not valid YAML: ${cause}. Mend that line, and save the file as UTF-8.`);
  }
  if (typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed)) return parsed;
  throw new UsageError(`${SETTINGS_FILE} must hold "name: value" lines, such as "max-cost: 5", in UTF-8.`);
}

function isSet(value: unknown): boolean {
  return value !== undefined && value !== null && (typeof value !== 'string' || value.trim() !== '');
}

function isCloud({ provider }: GivenSettings): boolean {
  return /bedrock|vertex|foundry/i.test(provider ?? '');
}

function excerpt(value: unknown): string {
  // `test-env: TOKEN=value` is an easy slip, and the value may be a secret.
  return JSON.stringify(value).replace(/=.*/, '=..."').slice(0, 120);
}
