import type { Ecosystem } from './ecosystem.ts';

export const make: Ecosystem = {
  tools: /\bmake\b/,
  async detect(project) {
    const makefile = ['GNUmakefile', 'makefile', 'Makefile'].find(project.has);
    const rules = makefile ? (await project.read(makefile)).matchAll(/^([\w][\w ./-]*):(?!:?=)/gm) : [];
    const hasTest = [...rules].some(([, targets = '']) => targets.split(' ').includes('test'));
    return hasTest ? { setup: null, test: 'make test' } : null;
  },
  testScripts: [{ file: /^(GNUm|[Mm])akefile$/, part: /^.*test.*/gm }],
};
