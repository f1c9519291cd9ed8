import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

/**
 * Gives a way to list the living processes that descend from this one, from now on. They are known by an idle
 * resource limit, which, unlike a parent, a session or a variable, stays with orphans and inside a sandbox.
 */
export function watchDescendants() {
  const mark = randomInt(1e12, 1e13);
  execFileSync('prlimit', [`--pid=${process.pid}`, `--rttime=${mark}:`]);
  const describe = (pid) => {
    try {
      if (!readFileSync(`/proc/${pid}/limits`, 'utf8').includes(` ${mark} `)) return [];
      const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
      // A zombie has none.
      return command ? `${pid} ${command}` : [];
    } catch {
      return [];
    }
  };
  const isOther = (name) => /^\d+$/.test(name) && Number(name) !== process.pid;
  return () => readdirSync('/proc').filter(isOther).flatMap(describe);
}
