import type { TestName } from '../../suite/facts.ts';
import { number } from '../figures.ts';
import { briefGroups, type Tested, tally, testNotices } from '../test-summary.ts';
import { noticeLine } from './judgement.ts';
import { type Block, bullets, type Room } from './room.ts';

export function testBlocks(result: Tested, room: Room): Block[] {
  const { command } = result.tests;
  const counts = tally(result.tests);
  const withMessage = ({ name, message = '' }: TestName) =>
    [room.code(name), room.code(message.replace(/\s+/g, ' '), 240)].filter(Boolean).join(': ');

  return [
    command && `**Suite:** ${room.code(command)}${counts ? ` · ${counts}` : ''}`,
    ...briefGroups(result).flatMap(({ kind, title, tests, named }) => {
      const label = `${title} (${number(tests.length)})`;
      if (named === 0) return `${label}.`;
      if (kind === 'broken') return [`${label}:`, bullets(room.some(tests, named, withMessage))];
      return `${label}: ${room.some(tests, named, ({ name }) => room.code(name)).join(', ')}`;
    }),
    ...testNotices(result.tests).map((notice) => noticeLine(notice, room)),
  ];
}
