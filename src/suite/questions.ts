import { groupBy } from '../core/group-by.ts';
import type { TestName } from '../core/result/result.ts';
import { inFolder } from '../core/shell.ts';
import type { Project } from '../ecosystems/plan/project.ts';
import type { TestCase } from '../ecosystems/reports/report.ts';
import type { FileEdit } from '../sandbox/checkout.ts';
import type { TestQuestion } from './facts.ts';
import type { InlineEdit } from './observation.ts';
import type { Row } from './rows.ts';

/** A challenger is shown this many tests of one file. The rest are counted. */
const MOST_SHOWN = 20;

/** The rows that code cannot judge, as one question for each file. */
export function questionsOf(
  rows: Row[],
  project: Project,
  { oldTests, inlineEdits, nameOf }: { oldTests: FileEdit[]; inlineEdits: InlineEdit[]; nameOf(row: Row): TestName },
): TestQuestion[] {
  const keyOf = (row: Row): string | null => {
    const kind = kindOf(row);
    return kind && [kind, project.name, row.test.file ?? ''].join(' ');
  };
  return [...groupBy(rows, keyOf)].map(([key, group]) => {
    const kind = kindOf(group[0] as Row) as TestQuestion['kind'];
    const edits = kind === 'edited' ? inlineEdits.filter(({ file }) => file === group[0]?.test.file) : [];
    const details = [...group.slice(0, MOST_SHOWN).map(describe), ...edits.slice(0, MOST_SHOWN).map(bothVersions)];
    if (group.length > MOST_SHOWN) details.push(`There are ${group.length - MOST_SHOWN} more.`);
    const rerun = kind === 'rewritten' ? rerunOf(project, oldTests) : null;
    return { kind, key, project: project.name, tests: group.map(nameOf), details: details.join('\n\n'), rerun };
  });
}

function kindOf(row: Row): TestQuestion['kind'] | null {
  if (row.list === 'rewritten') return row.inSource ? 'edited' : 'rewritten';
  return row.list === 'broken' && row.onBase ? 'fails-differently' : null;
}

function describe(row: Row): string {
  const { test } = row;
  if (row.list === 'broken' && row.onBase) {
    return `${test.name}\n  On base: ${failureOf(row.onBase)}\n  On head: ${failureOf(test)}`;
  }
  if (row.list === 'rewritten' && row.inSource) {
    return `${test.name}\n  It runs on base, and is changed or gone on head. Base's version could not be run over head's source.`;
  }
  return `${test.name}\n  Base's version passes on base, and fails over head's source: ${failureOf(test)}`;
}

function failureOf({ message = 'no message', assertion }: TestCase): string {
  return assertion ? `${message} (at: ${assertion})` : message;
}

function bothVersions({ name, before, after }: InlineEdit): string {
  return `${name} on base:\n${before}\n\nOn head:\n${after ?? '(gone)'}`;
}

function rerunOf({ path, testCommand }: Project, oldTests: FileEdit[]): TestQuestion['rerun'] {
  const files = oldTests.flatMap(({ path, content }) =>
    content === null || (typeof content !== 'string' && content.includes(0))
      ? []
      : [{ path, content: String(content) }],
  );
  return { files, command: inFolder(path, testCommand ?? '') };
}
