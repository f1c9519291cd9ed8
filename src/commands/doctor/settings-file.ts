import { mkdir, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, UsageError } from '../../core/errors.ts';
import { groupBy } from '../../core/group-by.ts';
import { readSettingsFile, resolveSettings, SETTINGS_FILE } from '../../core/settings/resolve.ts';
import { nameOf } from '../../core/settings/schema.ts';
import type { ProjectSetting, Settings } from '../../core/settings/settings.ts';
import { folderTree } from '../../git/file-tree.ts';
import { inertLine } from '../../report/inert.ts';
import { addItems, commented, setKey } from './edit-yaml.ts';
import type { FailingTest } from './examine.ts';

/** The settings that say which commands ran. Doctor may have had them as flags. */
const COMMAND_SETTINGS = ['workingDirectory', 'setupCommand', 'testCommand', 'testReports'] as const;

interface FoundSettings {
  settings: Pick<Settings, (typeof COMMAND_SETTINGS)[number]>;
  projects: ProjectSetting[];
  /** Commands that doctor proposed and proved. Only these are added to an entry that the file has. */
  proposals: ProjectSetting[];
  knownFailures: FailingTest[];
}

/** Gives the file's path, or null when it lacked nothing. */
export async function addToSettingsFile(root: string, found: FoundSettings): Promise<string | null> {
  const existing = await readSettingsFile(folderTree(root));
  const path = existing?.path ?? SETTINGS_FILE;
  try {
    const file = existing ? await realpath(join(root, path)) : join(root, path);
    const text = existing
      ? new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(await readFile(file))
      : '';
    const edited = withFound(text, found);
    if (edited === text) return null;
    await replaceFile(file, edited);
    return path;
  } catch (error) {
    const remedy = 'Check that it is saved as UTF-8 and can be written, or run without --write.';
    throw new UsageError(`${path} was left as it is: ${messageOf(error)}. ${remedy}`);
  }
}

/** A full disk must not cost the user their settings. */
async function replaceFile(file: string, text: string): Promise<void> {
  const draft = `${file}.partial`;
  await mkdir(dirname(file), { recursive: true });
  try {
    await writeFile(draft, text);
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Only adds. Wherever the file has a value, that value stays. */
export function withFound(text: string, { settings, projects, proposals, knownFailures }: FoundSettings): string {
  const present = resolveSettings({ allowReset: true }, {}, text);
  let edited = text;
  for (const key of COMMAND_SETTINGS) {
    if (settings[key]?.length && !present[key]?.length) edited = setKey(edited, [], nameOf(key), settings[key]);
  }

  const unlisted: object[] = [];
  // One test-command stands for every project.
  for (const project of settings.testCommand ? [] : [...projects, ...proposals]) {
    const entry = entryOf(project);
    const at = present.projects.findIndex(({ path }) => path === project.path);
    const listed = present.projects[at];
    if (!listed) unlisted.push(entry);
    else if (proposals.includes(project)) {
      const missing = Object.entries(entry).filter(([key]) => !(key in entryOf(listed)));
      edited = addItems(edited, 'projects', present.projects.map(entryOf), []);
      for (const [key, value] of missing) edited = setKey(edited, ['projects', at], key, value);
    }
  }
  if (unlisted.length > 0) edited = addItems(edited, 'projects', present.projects.map(entryOf), unlisted);

  const added = [...groupBy(knownFailures, ({ entry }) => entry)]
    .filter(([entry]) => !present.knownFailures.includes(entry))
    .map(([entry, [first]]) => commented(entry, inertLine(first?.cause ?? '')));
  return added.length > 0 ? addItems(edited, 'known-failures', present.knownFailures, added) : edited;
}

/** A project as the file spells it. */
function entryOf({ path, setupCommand, testCommand, testReports, also }: ProjectSetting): object {
  const values = { 'setup-command': setupCommand, 'test-command': testCommand, 'test-reports': testReports, also };
  return { path: path || '.', ...Object.fromEntries(Object.entries(values).filter(([, value]) => value?.length)) };
}
