import { messageOf, UsageError } from '../errors.ts';
import { describeFaults, isMapping, isSet } from './kinds.ts';
import { keysFor, nameOf, SETTING_KEYS, SETTINGS } from './schema.ts';
import { sharedLoopbackSetting } from './services.ts';
import type { Environment, GivenSettings, SettingKey, Settings } from './settings.ts';
import { parseYamlAsText } from './yaml.ts';

export const SETTINGS_FILE = '.github/refuter.yml';
/** Both names that the settings file may have. */
export const SETTINGS_FILES = [SETTINGS_FILE, '.github/refuter.yaml'];

interface SettingsFile {
  path: string;
  text: string;
}

type Values = Partial<Record<SettingKey, unknown>>;

/** The tree's settings file under either name, or null. Throws `UsageError` when it is unreadable, or there are two. */
export async function readSettingsFile(tree: {
  read(path: string): Promise<string | null>;
}): Promise<SettingsFile | null> {
  const found: SettingsFile[] = [];
  for (const path of SETTINGS_FILES) {
    const text = await tree.read(path).catch((error) => {
      throw new UsageError(messageOf(error));
    });
    if (text !== null) found.push({ path, text });
  }
  if (found.length < 2) return found[0] ?? null;
  throw new UsageError(
    `Both ${SETTINGS_FILES.join(' and ')} exist, and only one can count. Join them, and delete the other.`,
  );
}

/** Given settings win over the environment, then the settings file, then the defaults. Reports all faults at once. */
export function resolveSettings(
  given: GivenSettings,
  env: Environment,
  source: SettingsFile | string | null = null,
): Settings {
  const file = typeof source === 'object' && source ? source : { path: SETTINGS_FILE, text: source ?? '' };
  const faults = Object.keys(given)
    .filter((key) => !Object.hasOwn(SETTINGS, key))
    .map((key) => `There is no setting "${key}". Correct its spelling, or remove it.`);
  const fromFile = valuesIn(file, faults);
  const settings: Values = {};

  for (const key of SETTING_KEYS) {
    const { schema, variable, default: fallback } = SETTINGS[key];
    // ANTHROPIC_BASE_URL names Anthropic's API, and must not redirect a cloud provider's credentials.
    const ambient = variable && !(key === 'baseUrl' && isCloud(given)) ? env[variable] : undefined;
    const sources: [origin: string, value: unknown][] = [
      [nameOf(key), given[key]],
      [variable ?? '', ambient],
      [`${nameOf(key)} in ${file.path}`, fromFile[key]],
    ];
    const [origin, value] = sources.find(([, candidate]) => isSet(candidate)) ?? ['', fallback];
    if (value === undefined) continue;
    const checked = schema.safeParse(value);
    if (checked.success) settings[key] = checked.data;
    else faults.push(...describeFaults(origin, value, SETTINGS[key], checked.error));
  }

  // On a developer's machine, the services that the command resets hold the developer's own data.
  if (settings.resetCommand && !isSet(given.resetCommand) && !settings.allowReset && !isCi(env)) {
    faults.push(
      `${file.path} has a reset-command, which could erase the data of a service on this machine. Outside CI it needs ` +
        'your consent: add --allow-reset to run it, or --reset-command none to go without it.',
    );
  }

  const sharing = sharedLoopbackSetting(settings as Settings);
  if (sharing && Object.keys(settings.services ?? {}).length > 0) {
    faults.push(
      `services run on a sandbox's own loopback, and under "${sharing}" there is none. Remove that setting, or set ` +
        'services to none and start them on the machine yourself.',
    );
  }

  if (faults.length > 0) throw new UsageError(faults.join('\n'));
  return settings as Settings;
}

function valuesIn(file: SettingsFile, faults: string[]): Values {
  const values: Values = {};
  for (const [name, value] of Object.entries(parseMapping(file))) {
    const key = SETTING_KEYS.find((candidate) => nameOf(candidate) === name);
    if (!key) {
      faults.push(`${file.path} has no setting "${name}". It takes: ${keysFor('file').map(nameOf).join(', ')}.`);
    } else if (!keysFor('file').includes(key)) {
      faults.push(`${name} is never read from ${file.path}. Remove it, and give it to the workflow or command.`);
    } else {
      values[key] = value;
    }
  }
  return values;
}

function parseMapping({ path, text }: SettingsFile): object {
  let parsed: unknown;
  try {
    parsed = parseYamlAsText(text) || {};
  } catch (error) {
    throw new UsageError(`${path} is not valid YAML in UTF-8: ${messageOf(error)}`);
  }
  if (isMapping(parsed)) return parsed;
  throw new UsageError(`${path} must hold "name: value" lines, such as "max-cost: 5", in UTF-8.`);
}

function isCi(env: Environment): boolean {
  return [env.CI, env.GITHUB_ACTIONS].some((value) => value && !/^(false|0|no|off)$/i.test(value));
}

function isCloud({ provider }: GivenSettings): boolean {
  return /bedrock|vertex|foundry/i.test(provider ?? '');
}
