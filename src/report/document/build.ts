/** The report, built once as data. */
import { join } from 'node:path';
import { blocks, isOpen } from '../../core/result/finding-state.ts';
import { migrated } from '../../core/result/migrate.ts';
import type { AgentResult, AnyResult, AuditResult, Result } from '../../core/result/result.ts';
import { truncate } from '../../core/truncate.ts';
import { decisionsIn, ownPart, ownSummary } from '../decisions.ts';
import { cost, duration, utcTime } from '../figures.ts';
import { explanation, shownVerdict } from '../headline.ts';
import { backtestBlocks, claimBlocks, commitLink } from './batch.ts';
import { coverageBlocks } from './coverage.ts';
import { findingBlocks, findingEntry, labelled, noteBlocks, ownEvidence, problemList, summary } from './findings.ts';
import { nextSteps, overrideStep } from './next-steps.ts';
import { runNotices } from './notices.ts';
import type { Blocks, Inline, Labelled, ReportDocument, Section } from './parts.ts';
import { bullets, group, link, paragraph } from './parts.ts';
import { savedProbes } from './probes.ts';
import { agentReport, passage, prose } from './prose.ts';
import { testBlocks, testName } from './tests.ts';
import { ReportView, type ViewOptions } from './view.ts';

type Body = Pick<ReportDocument, 'lead' | 'sections'>;

const MOST_BROKEN_AT_TOP = 3;
const LONGEST_UNFOLDED = 2000;

export function documentOf(stored: AnyResult, options: ViewOptions): ReportDocument {
  const result = migrated(stored);
  const view = new ReportView(options, result);
  const { lead, sections } = bodyOf(result, view);
  const notices = runNotices(result, view);
  return {
    verdict: shownVerdict(result),
    title: explanation(result),
    lead: view.isPage ? [lead, notices] : [notices, lead],
    sections: [...sections, ['Probes', savedProbes(view)]],
    footer: footerOf(result, view).filter(([, value]) => value),
  };
}

/** For a run that ended before it had a result. */
export function failureDocument(message: string, options: ViewOptions): ReportDocument {
  const view = new ReportView(options);
  const [lines, rest] = view.some(message.trim().split('\n'), 20);
  const { headCommit } = view.links;
  return {
    verdict: 'INCONCLUSIVE',
    title: 'Refuter could not run',
    lead: [lines.map((line) => paragraph(view.prose(line, 1000))), paragraph(rest)],
    sections: [],
    footer: [['Head', headCommit && commitLink(headCommit, view.links)], ...outputLinks(view)],
  };
}

function bodyOf(result: AnyResult, view: ReportView): Body {
  if (result.kind === 'agent') return agentBody(result, view);
  if (result.kind !== 'backtest') return verdictBody(result, view);
  return { lead: problemList(result.problems, '', view), sections: [['Changes', backtestBlocks(result, view)]] };
}

function verdictBody(result: Result | AuditResult, view: ReportView): Body {
  const own = result.kind === 'audit' ? ownPart(result) : result;
  const decisions = decisionsIn(result);
  const findings = decisions.flatMap((decision) => decision.findings);
  const notes = decisions.flatMap((decision) => decision.notes);
  const problems = problemList(own.problems, own.summary, view);
  // Nothing may push a finding off the first screen, so the problems then come further down.
  const hasFindings = own.findings.some(blocks);

  const tests: Section = ['Tests', testBlocks(result, view)];
  const coverage: Section = ['Coverage', result.kind === 'change' && coverageBlocks(result, view)];
  const steps = !view.isPage && nextSteps(findings, view, result.tests.broken.length > 0);
  const faults: Section[] = [
    ['Claims', result.kind === 'audit' && claimBlocks(result, view)],
    ['Evidence', ownEvidence(own, view)],
    ['Findings', [findingBlocks(own.findings, view), steps]],
    ['Problems', hasFindings && (view.isPage ? problems : labelled('Problems', problems))],
  ];
  // Whatever the headline names comes first.
  const testsFirst =
    result.reason === 'tests-broken' || (result.verdict === 'INCONCLUSIVE' && result.kind === 'change');
  const checks = result.reason === 'not-exercised' ? [coverage, tests] : [tests, coverage];
  return {
    lead: [summary(ownSummary(own), view), !hasFindings && problems, view.isPage && index(result, view)],
    sections: [
      ...(testsFirst ? [...checks, ...faults] : [...faults, ...checks]),
      ['Notes', noteBlocks(notes, view)],
      ['Override', result.kind === 'change' && overrideStep(result, view)],
      ['Claim', view.isPage && result.kind === 'change' && asGiven(result.claim)],
    ],
  };
}

/** A line that leads to each thing that blocks, where there are several. */
function index({ kind, reason, tests, findings }: Result | AuditResult, view: ReportView): Blocks {
  const open = kind === 'change' ? findings.filter(isOpen) : [];
  const broken = reason === 'tests-broken' ? tests.broken.slice(0, MOST_BROKEN_AT_TOP) : [];
  const entries: Inline[] = [
    ...broken.map((test) => [link(testName(test, view), '#tests-broken'), ' fails.']),
    ...open.map((finding) => findingEntry(finding, view)),
  ];
  return open.length > 0 && entries.length > 1 && bullets(entries);
}

function agentBody({ report, task, problems }: AgentResult, view: ReportView): Body {
  const text = report?.text ?? '';
  const most = view.commentLimit(12_000);
  const cut = text.length > most && prose('The report is cut here. Read all of it in `result.json` and `report.html`.');
  return {
    lead: problemList(problems, '', view),
    sections: [
      ['Report', [agentReport(truncate(text, most)), paragraph(cut)]],
      ['Task', view.isPage && asGiven(task)],
    ],
  };
}

function asGiven(text: string): Blocks {
  return text && group('As the agents were given it', passage(text), { folded: text.length > LONGEST_UNFOLDED });
}

function footerOf(result: AnyResult, view: ReportView): Labelled[] {
  const { reader, links, out = '' } = view;
  const reused = result.kind === 'change' ? result.reused : undefined;
  const isUncommitted = 'uncommitted' in result && result.uncommitted;
  const head = isUncommitted ? 'uncommitted work' : commitLink(links.headCommit ?? result.head, links);
  const spent: Labelled[] = [
    ['Cost', cost(result)],
    ['Time', duration(result.durationMs)],
  ];
  if (reader === 'comment') {
    const earlier = reused?.runUrl && link('earlier run', reused.runUrl);
    return [['Head', head], ...spent, ...outputLinks(view), ['Verdict from', earlier]];
  }
  if (reader !== 'page') return [...spent, ['Report', join(out, 'report.html')]];
  return [
    ['Gate', 'tests' in result && (result.passed ? 'passes' : 'fails')],
    ['Base', result.kind === 'change' && commitLink(result.base, links)],
    ['Head', head],
    ...spent,
    ['Started', link(utcTime(result.startedAt), links.runUrl)],
    ['Verdict from', reused && link(utcTime(reused.startedAt), reused.runUrl)],
  ];
}

function outputLinks({ links: { artifactUrl, runUrl } }: ReportView): Labelled[] {
  return [
    ['Report', artifactUrl && link('report and transcripts', artifactUrl)],
    ['Run', runUrl && link('run', runUrl)],
  ];
}
