const PLATFORMS =
  `linux windows darwin ios android freebsd netbsd openbsd dragonfly solaris illumos aix zos plan9 js wasip1
  386 amd64 arm arm64 loong64 mips mipsle mips64 mips64le ppc64 ppc64le riscv64 s390x wasm`.split(/\s+/);
const THIS_PLATFORM = ['linux', 'unix', 'gc', 'cgo', process.arch === 'x64' ? 'amd64' : process.arch];
/** Tags that speak of the toolchain, and not of a kind of test. */
const TOOLCHAIN_TAGS = ['ignore', 'gccgo', 'tinygo', 'appengine', 'race', 'msan', 'asan'];

/** Whether Go builds the file here. `withTags` sets each of the project's own tags, such as `integration`. */
export function isBuilt(path: string, text: string, { withTags }: { withTags: boolean }): boolean {
  const isSet = (tag: string): boolean =>
    THIS_PLATFORM.includes(tag) ||
    /^go1\.\d+$/.test(tag) ||
    (withTags && !PLATFORMS.includes(tag) && !TOOLCHAIN_TAGS.includes(tag));
  const suffixes = path
    .replace(/^.*\/|(_test)?\.go$/g, '')
    .split('_')
    .slice(1)
    .slice(-2);
  const named = suffixes.filter((_, at) => suffixes.slice(at).every((suffix) => PLATFORMS.includes(suffix)));
  const constraint = /^\/\/go:build (.+)/m.exec(text.split(/^package /m)[0] ?? '')?.[1] ?? 'gc';
  return named.every(isSet) && isSatisfied(constraint, isSet);
}

/** A constraint is such as `(linux || darwin) && !integration`. */
function isSatisfied(constraint: string, isSet: (tag: string) => boolean): boolean {
  const innermost = /\(([^()]*)\)/.exec(constraint);
  if (innermost) {
    const value = isSatisfied(innermost[1] ?? '', isSet) ? 'gc' : '!gc';
    return isSatisfied(constraint.replace(innermost[0], value).replace('!!', ''), isSet);
  }
  const holds = (term: string): boolean => term.includes('!') !== isSet(term.replace('!', '').trim());
  return constraint.split('||').some((choice) => choice.split('&&').every(holds));
}
