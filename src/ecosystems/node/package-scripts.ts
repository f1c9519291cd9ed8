import { wordsOf } from '../../core/shell.ts';
import type { ScriptManifest } from '../ecosystem.ts';
import { json } from '../repository/formats.ts';
import { stepsOf } from './scripts.ts';
import { RUNNER_FIELDS } from './workspace-tests.ts';

/** The keys that say how tests run. The rest, such as `exports`, belongs with the source. */
const TEST_KEYS = ['scripts', ...RUNNER_FIELDS, 'tap'];

export const packageScripts: ScriptManifest = {
  manifest: 'package.json',
  callers: /\b(npm|pnpm|yarn|bun)\b/,
  scriptsIn(text) {
    const { entries } = json(text).at('scripts');
    return new Map(entries.map(([name, command]) => [name, command.text]));
  },
  stepsRunBy: (command, text) => wordsOf(command).flatMap((name) => stepsOf(json(text).at('scripts'), name)),
  withTestsOf(older, text) {
    const [old, current] = [json(older), json(text)];
    const tests = Object.fromEntries(TEST_KEYS.map((key) => [key, old.at(key).value]));
    return old.exists && current.exists ? JSON.stringify({ ...(current.value as object), ...tests }, null, 2) : null;
  },
};
