import { cargo } from './cargo.ts';
import type { Ecosystem } from './ecosystem.ts';
import { go } from './go.ts';
import { gradle } from './gradle.ts';
import { make } from './make.ts';
import { maven } from './maven.ts';
import { node } from './node.ts';
import { python } from './python.ts';

/** In a project of several kinds, the first that has tests gives the test command. */
export const ECOSYSTEMS: Ecosystem[] = [node, python, go, cargo, maven, gradle, make];

/** Those whose tools the command names. None, for a script or a Makefile that could run anything. */
export function ecosystemsNamedIn(command: string): Ecosystem[] {
  return ECOSYSTEMS.filter((ecosystem) => ecosystem !== make && ecosystem.tools.test(command));
}
