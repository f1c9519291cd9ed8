/** What was seen of the changed code: a line of coverage, a line of mutants, and on the page the marked diff. */
import { groupBy } from '../../core/group-by.ts';
import type { DiffExcerpt } from '../../core/result/diff-excerpt.ts';
import type { Coverage, FileCoverage, Mutant, Mutants, Result } from '../../core/result/result.ts';
import { count, number } from '../figures.ts';
import type { Blocks, Inline, MarkedLine, Tone } from './parts.ts';
import { dotted, group, paragraph, quiet, remark, separated, strong } from './parts.ts';
import type { ReportView } from './view.ts';

const MOST_NOT_RUN = 3;
const MOST_SURVIVORS = 2;
const LONGEST_EDIT = 60;
/** Least seen first. */
const MARKS: [list: 'notRun' | 'byProbes' | 'byTests', word: string, tone: Tone][] = [
  ['notRun', 'not run', 'bad'],
  ['byProbes', 'probes', 'unsure'],
  ['byTests', 'tests', 'good'],
];
const LEGEND =
  'Each changed statement is marked with what ran it: the tests, only the probes, or nothing. A line with several shows the one that ran least.';

export function coverageBlocks({ coverage, mutants, checks }: Result, view: ReportView): Blocks {
  const diff = view.files?.diff;
  const ruling = checks?.exercise?.ruling;
  return [
    coverage && remark('Coverage', coverageLine(coverage, view)),
    ruling && remark(`It ${ruling.upheld ? 'can' : 'cannot'} run in the sandbox`, view.prose(ruling.reason, 300)),
    mutants && remark('Mutants', mutantsLine(mutants, view)),
    view.isPage && coverage && unmeasuredList(coverage, view),
    diff && checks?.measurement && markedDiff(diff, checks.measurement.files, mutants?.survived ?? [], view),
  ];
}

function coverageLine({ statements, byTests, byProbes, notRun, unmeasured }: Coverage, view: ReportView): Inline {
  const ran = `${number(byTests + byProbes)} of ${count(statements, 'changed statement')} ran`;
  // The page has the rest in its diff.
  const lines = [...groupBy(notRun, ({ path, line }) => `${line} ${path}`).values()];
  const places = lines.slice(0, MOST_NOT_RUN).map(([place]) => view.place(place));
  const more = lines.length > places.length && ` and ${number(lines.length - places.length)} more`;
  const clauses = separated('; ', [
    statements > 0 && [ran, byProbes > 0 && `, ${number(byProbes)} of them only in probes`],
    notRun.length > 0 && [separated(', ', places), more, ' never ran'],
    unmeasured.length > 0 && `${count(unmeasured.length, 'file')} could not be measured`,
  ]);
  return clauses.length > 0 && [clauses, '.'];
}

function mutantsLine({ tried, survived }: Mutants, view: ReportView): Inline {
  const caught = `the tests caught ${tried - survived.length} of ${count(tried, 'planted fault')}`;
  const missed = view.series(survived, MOST_SURVIVORS, (one) => [view.place(one), ' (', editOf(one, view), ')']);
  return tried > 0 && [caught, survived.length > 0 && ['; they missed ', missed], '.'];
}

function editOf({ from, to }: Mutant, view: ReportView): Inline {
  return [view.code(from, LONGEST_EDIT), ' → ', view.code(to, LONGEST_EDIT)];
}

function unmeasuredList({ unmeasured }: Coverage, view: ReportView): Blocks {
  const files = view.list(unmeasured, 0, ({ path, why }) => paragraph(view.code(path), ': ', view.prose(why, 300)));
  return group(`Not measured (${number(unmeasured.length)})`, files, { folded: true });
}

function markedDiff(diff: DiffExcerpt, files: FileCoverage[], survived: Mutant[], view: ReportView): Blocks {
  const measured = new Map(files.map((file) => [file.path, file]));
  const survivors = groupBy(survived, ({ path }) => path);
  const leftOut = `The diff is cut: ${count(diff.linesLeftOut, 'line')} left out. result.json has every statement.`;
  return [
    paragraph(quiet(LEGEND)),
    diff.files.map(({ path, passages }) => {
      const file = measured.get(path);
      return file && markedFile(file, passages, survivors.get(path) ?? [], view);
    }),
    diff.linesLeftOut > 0 && paragraph(leftOut),
  ];
}

function markedFile(
  file: FileCoverage,
  passages: DiffExcerpt['files'][number]['passages'],
  survived: Mutant[],
  view: ReportView,
): Blocks {
  const marks = MARKS.map(([list, word, tone]) => ({ lines: new Set(file[list]), word, tone }));
  const marked = (shown: MarkedLine): MarkedLine => {
    if (shown.sign === '-') return shown;
    const mark = marks.find(({ lines }) => lines.has(shown.line));
    const survivor = survived.find(({ line }) => line === shown.line);
    const remark = survivor && [strong('Survived:'), ' no test noticed ', editOf(survivor, view)];
    return { ...shown, mark: mark && { word: mark.word, tone: mark.tone }, remark };
  };
  const ran = file.byTests.length + file.byProbes.length;
  const tally = dotted(
    `${number(ran)} of ${number(ran + file.notRun.length)} ran`,
    survived.length > 0 && count(survived.length, 'survivor'),
  );
  const diff: Blocks = { kind: 'diff', passages: passages.map((lines) => lines.map(marked)) };
  return group([view.code(file.path), ' ', quiet(tally)], diff);
}
