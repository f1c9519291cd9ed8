/** In the order that make looks for them. */
export const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];

const RULE = /^(\w[\w ./-]*):(?!:?=)([^#\n]*).*((?:\n\t.*)*)/gm;
const ASSIGNMENT = /^(?:export +)?(\w+) *[:?]?= *(.*)/gm;

interface Rule {
  prerequisites: string[];
  /** As a shell script, with the values of the Makefile's plain variables. */
  recipe: string;
}

/** The rule of each target, in the Makefile's order. */
export function rulesIn(makefile: string): Map<string, Rule> {
  const text = makefile.replaceAll('\r', '').replace(/\\\n\s*/g, ' ');
  const values = new Map([...text.matchAll(ASSIGNMENT)].map(([, name, value]) => [name, value]));
  const filled = (part: string): string =>
    part.replace(/(?<!\$)\$[({](\w+)[)}]/g, (_, name) => values.get(name) ?? (name === 'MAKE' ? 'make' : `$${name}`));
  const rules = [...text.matchAll(RULE)].flatMap(([, names = '', prerequisites = '', lines = '']) => {
    const recipe = filled(filled(lines))
      .replace(/^\t[@+\s-]*/gm, '')
      .replaceAll('$$', '$');
    return names
      .split(' ')
      .map((name): [string, Rule] => [name, { prerequisites: prerequisites.split(/\s+/), recipe }]);
  });
  return new Map(rules);
}
