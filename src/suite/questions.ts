import { groupBy } from '../core/group-by.ts';
import type { TestName } from '../core/result/result.ts';
import { inFolder } from '../core/shell.ts';
import type { Project } from '../ecosystems/plan/project.ts';
import type { TestQuestion } from './facts.ts';
import type { InlineEdit, OldTree } from './observation.ts';
import type { Row, UncheckedCause } from './rows.ts';
import type { TestEdits } from './test-change.ts';

type Rewritten = Extract<Row, { list: 'rewritten' }>;

/** A challenger is shown this many tests of one file. The rest are counted. */
const MOST_SHOWN = 20;

const WHY_UNCHECKED: Record<UncheckedCause, string> = {
  'in-source': "It lives in a source file, and is changed or gone on head, so base's version cannot be run by itself.",
  'left-out':
    'Its file is as it was, and it would still pass, but a change to the settings keeps it from running on head.',
  vanished:
    'It runs on base, and is gone or skipped on head with no edit to explain that. A row may have left a table.',
  'fails-on-base': "The change edits or drops it. Base's version fails on both sides here, so no run speaks for it.",
  'not-run': "The change edits the tests, and base's version did not run to its end over head's source.",
};

/** The rows that code cannot judge, as one question for each file. */
export function questionsOf(
  rows: Row[],
  project: Project,
  change: TestEdits,
  nameOf: (row: Row) => TestName,
): TestQuestion[] {
  const kindOf = ({ tree }: Rewritten): TestQuestion['kind'] => (tree ? 'rewritten' : 'edited');
  const rewritten = rows.filter((row) => row.list === 'rewritten');
  const groups = groupBy(rewritten, (row) => [kindOf(row), project.name, row.test.file ?? ''].join(' '));
  return [...groups].map(([key, group]) => {
    const first = group[0] as Rewritten;
    const edits = first.tree ? [] : change.inlineEdits.filter(({ file }) => file === first.test.file);
    const details = [
      ...group.slice(0, MOST_SHOWN).map((row) => describe(row, nameOf(row))),
      ...edits.slice(0, MOST_SHOWN).map(bothVersions),
    ];
    if (group.length > MOST_SHOWN) details.push(`There are ${group.length - MOST_SHOWN} more.`);
    return {
      kind: kindOf(first),
      key,
      project: project.name,
      tests: group.map(nameOf),
      details: details.join('\n\n'),
      rerun: first.tree ? rerunOf(project, change, first.tree) : null,
      needsRuling: group.some(({ cause }) => cause === 'vanished' || cause === 'not-run'),
    };
  });
}

function describe({ test, cause }: Rewritten, { name, scope }: TestName): string {
  const finding = cause ? WHY_UNCHECKED[cause] : "Base's version passes on base, and fails over head's source.";
  return [scope ? `${name} (in ${scope})` : name, finding, test.message].filter(Boolean).join('\n  ');
}

function bothVersions({ name, before, after }: InlineEdit): string {
  return `${name} on base:\n${before}\n\nOn head:\n${after ?? '(gone)'}`;
}

function rerunOf(
  { path, testCommand }: Project,
  { editsFor, oldTexts }: TestEdits,
  tree: OldTree,
): TestQuestion['rerun'] {
  const putBack = new Set(editsFor.get(tree)?.map((edit) => edit.path));
  const files = [...oldTexts].map(([path, content]) => ({ path, content })).filter((file) => putBack.has(file.path));
  return { files, command: inFolder(path, testCommand ?? '') };
}
