import { posix } from 'node:path';
import { shellWord } from '../../core/shell.ts';
import { addTest, detach, type LineReader, type Report, type TestCase } from '../reports/report.ts';
import { upFrom } from '../repository/layout.ts';
import { asLines, type FilesOfRun, idsFor, type RunnerSelection, type Runners, type RunnerTest } from '../runners.ts';
import initScript from './hooks/init.gradle?raw';

/** Each as its folder and its extension. */
const LANGUAGES = [
  ['java', 'java'],
  ['kotlin', 'kt'],
  ['java', 'kt'],
  ['groovy', 'groovy'],
  ['scala', 'scala'],
];
const SOURCE_FILE = /(\w+)\.(?:java|kt|groovy|scala)$/;
const INTEGRATION_TEST = /^IT[A-Z]|IT(Case)?$/;
/** An empty filter would select every class. */
const NO_CLASS = 'RefuterSelectsNone';
/** The names under which a failure of a whole class is reported. */
const CLASS_FAILURE = /^(initializationError|classMethod|executionError)$/;
const BAILS_OUT = /skipAfterFailureCount(>|" value=")(?!0)/;
const MAY_SELECT_NONE = [
  'failIfNoTests',
  'surefire.failIfNoSpecifiedTests',
  'failsafe.failIfNoSpecifiedTests',
  'it.failIfNoSpecifiedTests',
];

/** Maven and Gradle, through the scripts that each reads from the home, as `./mvnw` and `./gradlew` do too. */
export const jvmRunners: Runners = {
  hooks({ tools, selection, skip }) {
    const skips = methodsIn(skip);
    const properties = [
      'maven.test.failure.ignore=true',
      ...(selection ? mavenSelection(selection) : []),
      ...(skips.length > 0 ? ['surefire', 'failsafe'].map((each) => `${each}.excludesFile=${tools}/maven-skips`) : []),
    ];
    const options = shellWord(properties.map((each) => `-D${each}`).join(' '));
    const classes = selection && [...idsFor('gradle', selection.tests).map(classOf), ...classesIn(selection.files)];
    return {
      // A script may set MAVEN_OPTS for itself. Java takes its home from the user database, not from HOME.
      prelude: `echo ${shellWord(`MAVEN_OPTS="$MAVEN_OPTS -Duser.home=$HOME "${options}`)} >>~/.mavenrc
export REFUTER_GRADLE=1 ${classes ? `REFUTER_CLASSES=${shellWord([NO_CLASS, ...classes].join())}` : ''}
__refuter_init=\${GRADLE_USER_HOME:-$HOME/.gradle}
[[ $__refuter_init == "$HOME"/* && -d $__refuter_init ]] && mkdir -p "$__refuter_init/init.d" &&
  cp ${shellWord(`${tools}/init.gradle`)} "$__refuter_init/init.d/refuter.gradle"`,
      // A list of exclusions replaces the default one, which is the nested classes.
      files: { 'init.gradle': initScript, 'maven-skips': asLines(['**/*$*', ...skips]) },
    };
  },
  logReader: () => new BuildLogReader(),
  reportFiles: {
    globs: ['**/target/{surefire,failsafe}-reports/TEST-*.xml', '**/build/test-results/**/TEST-*.xml'],
    complete,
  },
};

async function complete(report: Report, path: string, tree: FilesOfRun): Promise<void> {
  const [, module = '', plugin = 'gradle', task = 'test'] =
    /^(.*?)(?:target\/(\w+)-reports|build\/test-results(?:\/(\w+))?)\//.exec(path) ?? [];
  // A report is named after its class, while a test's `classname` may be a display name.
  const className = /TEST-([\w.]+?)(\$.*|-.*)?\.xml$/.exec(path)?.[1];
  if (!className) return;
  const sources = [task, 'test'].flatMap((set) =>
    LANGUAGES.map(([folder, type]) => `${module}src/${set}/${folder}/${className.replaceAll('.', '/')}.${type}`),
  );
  const file = await firstThat(sources, async (source) => (await tree.read(source)) !== null);
  for (const test of report.tests) {
    const method = /^(\w+)(\(.*|\[.*)?$/.exec(test.name)?.[1];
    if (CLASS_FAILURE.test(test.name)) test.wholeScope = true;
    const byMethod = method && !test.wholeScope && test.scope === className;
    test.selector = { runner: plugin, id: byMethod ? `${className}#${method}` : className };
    if (file) test.file ??= `${tree.root}/${file}`;
  }
  if (plugin === 'gradle' || !report.tests.some(({ status }) => status === 'failed')) return;
  // No property undoes this setting, and the tests that it leaves out look like any that are skipped.
  // A report lists the properties that the command line gave.
  const settings = [path, ...upFrom(module.replace(/\/$/, '')).map((folder) => posix.join(folder, 'pom.xml'))];
  if (await firstThat(settings, async (each) => BAILS_OUT.test((await tree.read(each)) ?? ''))) {
    report.whyIncomplete ??= "Surefire's skipAfterFailureCount may have left tests out";
  }
}

async function firstThat(paths: string[], holds: (path: string) => Promise<boolean>): Promise<string | undefined> {
  for (const path of paths) if (await holds(path)) return path;
  return undefined;
}

/** The ids that name one of these tests alone, and not every row of a method with parameters. */
function methodsIn(tests: RunnerTest[]): string[] {
  const methods = tests.filter(({ runner, id, name }) => runner !== 'gradle' && id.endsWith(`#${name}`));
  return methods.map(({ id }) => id.replaceAll('.', '/'));
}

/** The simple name of the class in an id. */
function classOf(id: string): string {
  return id.replace(/#.*/, '').replace(/.*\./, '');
}

function classesIn(files: string[]): string[] {
  return files.flatMap((file) => SOURCE_FILE.exec(file)?.[1] ?? []);
}

function mavenSelection(selection: RunnerSelection): string[] {
  const fromFiles = classesIn(selection.files);
  const pattern = (plugin: string, whole: string[]): string => {
    const ids = idsFor(plugin, selection.tests);
    const classes = [...new Set([...ids.map(classOf), ...whole])];
    const methods = ids.map((id) => id.split('#')[1]);
    // Before 2.19, Surefire takes the methods of one class only.
    const byMethod = classes.length === 1 && whole.length === 0 && methods.every(Boolean);
    return byMethod ? `${classes[0]}#${methods.map((method) => `${method}*`).join('+')}` : classes.join() || NO_CLASS;
  };
  const unit = fromFiles.filter((name) => !INTEGRATION_TEST.test(name));
  const integration = fromFiles.filter((name) => INTEGRATION_TEST.test(name));
  return [
    `test=${pattern('surefire', unit)}`,
    `it.test=${pattern('failsafe', integration)}`,
    'jacoco.haltOnFailure=false',
    ...MAY_SELECT_NONE.map((name) => `${name}=false`),
  ];
}

const SUREFIRE_BEGINS = /^ T E S T S$|^\[INFO\] +T E S T S$/;
const CLASS_BEGINS = /^(?:\[INFO\] )?Running ([\w.$]+)$/;
const CLASS_ENDS = /^(?:\[\w+\] )?Tests run: .*Time elapsed.*?(?: in ([\w.$]+))?$/;
/** The summary of a Maven module, or of a Gradle task. */
const FAILURE_COUNT =
  /^(?:\[\w+\] )?Tests run: \d+, Failures: (\d+), Errors: (\d+)(?!.*Time elapsed)|^\d+ tests? completed, (\d+) failed/;
/** Every line that this reader knows starts in one of these ways. */
const OF_BUILD_TOOL = /^([[>]|Running |Tests run: |Results ?:|BUILD | T E S T S|\d+ test)/;
const SIGNS_OF_MISSING_TESTS: [RegExp, string][] = [
  [/^\[INFO\] (.+?) \.* ?SKIPPED$/, 'Maven skipped the module $1'],
  [
    /^\[ERROR\] .*(forked VM terminated|error in the forked process|timeout in the fork).*/,
    "the JVM that ran Maven's tests crashed",
  ],
  [/^> Task (\S+) FAILED$/, "Gradle's task $1 failed, so the tests that need it did not run"],
];

/** The XML reports say nothing of a module that was skipped, or of a class that never ended. */
class BuildLogReader implements LineReader {
  readonly firstLine = OF_BUILD_TOOL;
  readonly #running = new Set<string>();
  #inSurefire = false;
  #succeeded = false;
  #failureCount = 0;
  #whyIncomplete: string | undefined;

  read(line: string): void {
    if (!OF_BUILD_TOOL.test(line)) return;
    for (const count of FAILURE_COUNT.exec(line)?.slice(1) ?? []) this.#failureCount += Number(count ?? 0);
    this.#inSurefire ||= SUREFIRE_BEGINS.test(line);
    this.#succeeded ||= /^(\[INFO\] )?BUILD SUCCESS/.test(line);
    const begun = this.#inSurefire && CLASS_BEGINS.exec(line)?.[1];
    const ended = CLASS_ENDS.exec(line);
    if (begun) this.#running.add(detach(begun));
    // Older versions do not name the class that ends, and a class's display name may stand for it.
    if (ended && !this.#running.delete(ended[1] ?? '')) this.#running.clear();
    if (/^(\[INFO\] )?Results ?:/.test(line) && !this.#whyIncomplete) this.#running.clear();
    for (const [sign, clause] of SIGNS_OF_MISSING_TESTS)
      if (sign.test(line)) this.#whyIncomplete ??= detach(line.replace(sign, clause));
  }

  finish(): Report | null {
    const tests: TestCase[] = [];
    for (const name of this.#running) {
      const selector = { runner: 'surefire', id: name.replace(/\$.*/, '') };
      addTest(tests, { name, scope: name, status: 'failed', wholeScope: true, hung: true, selector });
    }
    // A build that succeeds with no report has run no test, which is not the same as passing them.
    if (tests.length === 0 && !this.#whyIncomplete && !this.#succeeded && this.#failureCount === 0) return null;
    return { tests, failureCount: this.#failureCount, whyIncomplete: this.#whyIncomplete };
  }
}
