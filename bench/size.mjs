import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DIST, MB } from './measure.mjs';

export function size() {
  const entries = readdirSync(DIST, { recursive: true }).map((path) => statSync(join(DIST, path)));
  const bytes = entries.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
  return [{ figure: '`dist/`, against its limit', measured: bytes / MB, against: 5, unit: 'MB', target: 1 }];
}
