import { type CiCommands, program } from '../ci-commands.ts';

/** Tools around `cargo test`, which an action installs. They would name no tests. */
const AROUND_TESTS = /\bcargo (\+\S+ )?(nextest run|llvm-cov( nextest)?|tarpaulin)(?! (report|clean))/;
const CHOOSES =
  / (--(workspace|all|all-features|all-targets|no-default-features|lib|bins|tests|examples|release|locked)(?= |$)|(-[pF]|--(package|features|exclude|bin|test|manifest-path))[ =]("[^"]*"|\S+))/g;

export const cargoCi: CiCommands = {
  kinds: {
    publish: program(/cargo publish/),
    toolchain: program('rustup'),
    download: program(/cargo b?install/),
    test: program(/cargo (\+\S+ )?test/, AROUND_TESTS),
    check: program(
      /cargo (\+\S+ )?(fmt|clippy|check|doc|audit|deny|udeps|machete|bench|hack|miri|semver-checks|llvm-cov)/,
      'rustfmt',
    ),
    build: program(/cargo (\+\S+ )?build/),
  },
  runsMembers: / --(workspace|all)( |$)/,
  adapt: ({ text }) => (AROUND_TESTS.test(text) ? asCargoTest(text) : text.replace(/^cargo \+\S+/, 'cargo')),
  warm: (text) =>
    text.startsWith('cargo test') ? `${text.split(' -- ')[0]?.replace(/ --doc\b/, '')} --no-run` : undefined,
};

function asCargoTest(command: string): string {
  const [own = '', ofHarness] = command.split(' -- ');
  const harness = [
    /--run-ignored[ =]all/.test(own) && '--include-ignored',
    /--test-threads[ =]\d+/.exec(own)?.[0],
    ofHarness,
  ].filter(Boolean);
  return `cargo test${own.match(CHOOSES)?.join('') ?? ''}${harness.length > 0 ? ` -- ${harness.join(' ')}` : ''}`;
}
