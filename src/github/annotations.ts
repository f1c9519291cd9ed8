import type { AnnotationProperties } from '@actions/core';
import { isOpen } from '../core/result/finding-state.ts';
import type { AnyResult, Evidence, Finding } from '../core/result/result.ts';
import type { Log } from './log.ts';

/** The runner keeps ten errors a step, and the verdict takes one. */
const MOST_ANNOTATIONS = 9;

/** Marks the lines that the open findings quote. GitHub can mark only head's lines, and not base's. */
export function annotate(log: Log, result: AnyResult): void {
  const marks = findingsOf(result)
    .filter(isOpen)
    .flatMap((finding) => {
      const places = finding.evidence.filter(({ side }) => side === 'head').map(placeOf);
      return (places.length > 0 ? places : [{}]).map((place, rank) => ({ finding, place, rank }));
    })
    // Every finding gets one mark before any gets a second.
    .sort((one, other) => one.rank - other.rank);
  for (const { finding, place } of marks.slice(0, MOST_ANNOTATIONS)) {
    log.error(finding.summary, {
      title: `Refuted: ${finding.reason} (${finding.state} finding ${finding.id})`,
      ...place,
    });
  }
}

function placeOf({ path, line, quote }: Evidence): AnnotationProperties {
  return { file: path, startLine: line, endLine: line + quote.trim().split('\n').length - 1 };
}

function findingsOf(result: AnyResult): Finding[] {
  return result.kind === 'agent' ? [] : result.findings;
}
