import { shellWord } from '../../core/shell.ts';
import { addTest, detach, type LineReader, type Report, type ReportedTest } from '../reports/report.ts';
import { idsFor, type RunnerSelection, type Runners } from '../runners.ts';
import initScript from './hooks/init.gradle?raw';

const LANGUAGES = { java: 'java', kotlin: 'kt', groovy: 'groovy', scala: 'scala' };
const SOURCE_FILE = /(\w+)\.(?:java|kt|groovy|scala)$/;
const INTEGRATION_TEST = /^IT[A-Z]|IT(Case)?$/;
/** An empty filter would select every class. */
const NO_CLASS = 'RefuterSelectsNone';
/** The names under which a failure of a whole class is reported. */
const CLASS_FAILURE = /^(initializationError|classMethod|executionError)$/;
const MAY_SELECT_NONE = [
  'failIfNoTests',
  'surefire.failIfNoSpecifiedTests',
  'failsafe.failIfNoSpecifiedTests',
  'it.failIfNoSpecifiedTests',
];

/** Maven and Gradle, through MAVEN_OPTS and an init script, which reach `./mvnw` and `./gradlew` too. */
export const jvmRunners: Runners = {
  hooks({ tools, selection }) {
    const properties = ['maven.test.failure.ignore=true', ...(selection ? mavenSelection(selection) : [])];
    const classes = selection && [...idsFor('gradle', selection).map(classOf), ...classesIn(selection.files)];
    return {
      prelude: `export MAVEN_OPTS="$MAVEN_OPTS "${shellWord(properties.map((each) => `-D${each}`).join(' '))}
export REFUTER_GRADLE=1 ${classes ? `REFUTER_CLASSES=${shellWord([NO_CLASS, ...classes].join())}` : ''}
__refuter_init=\${GRADLE_USER_HOME:-$HOME/.gradle}
[[ $__refuter_init == "$HOME"/* && -d $__refuter_init ]] && mkdir -p "$__refuter_init/init.d" &&
  cp ${shellWord(`${tools}/init.gradle`)} "$__refuter_init/init.d/refuter.gradle"`,
      files: { 'init.gradle': initScript },
    };
  },
  logReader: () => new BuildLogReader(),
  failureSign: /^(\[\w+\] )?Tests run: \d+, Failures: (?!0, Errors: 0)|^\d+ tests? completed, \d+ failed/,
  reportFiles: {
    globs: ['**/target/{surefire,failsafe}-reports/TEST-*.xml', '**/build/test-results/**/TEST-*.xml'],
    async complete(test, report, { root, exists }) {
      const [, module = '', plugin = 'gradle'] =
        /^(.*?)(?:target\/(\w+)-reports|build\/test-results)\//.exec(report) ?? [];
      // A report is named after its class, while a test's `classname` may be a display name.
      const className = /TEST-([\w.]+?)(\$.*|-.*)?\.xml$/.exec(report)?.[1];
      if (!className) return;
      const method = /^(\w+)(\(.*|\[.*)?$/.exec(test.name)?.[1];
      if (CLASS_FAILURE.test(test.name)) test.wholeScope = true;
      const byMethod = method && !test.wholeScope && test.scope === className;
      test.selector = { runner: plugin, id: byMethod ? `${className}#${method}` : className };
      for (const [folder, extension] of Object.entries(LANGUAGES)) {
        const path = `${module}src/test/${folder}/${className.replaceAll('.', '/')}.${extension}`;
        if (!test.file && (await exists(path))) test.file = `${root}/${path}`;
      }
    },
  },
};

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
    const ids = idsFor(plugin, selection);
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
    ...MAY_SELECT_NONE.map((name) => `${name}=false`),
  ];
}

const SUREFIRE_BEGINS = /^ T E S T S$|^\[INFO\] +T E S T S$/;
const CLASS_BEGINS = /^(?:\[INFO\] )?Running ([\w.$]+)$/;
const CLASS_ENDS = /^(?:\[\w+\] )?Tests run: .*Time elapsed.*?(?: in ([\w.$]+))?$/;
const GAPS: [RegExp, string][] = [
  [/^\[INFO\] (.+?) \.* ?SKIPPED$/, 'Maven skipped the module $1'],
  [
    /^\[ERROR\] .*(forked VM terminated|error in the forked process|timeout in the fork).*/,
    "the JVM that ran Maven's tests crashed",
  ],
  [/^> Task (\S+) FAILED$/, "Gradle's task $1 failed, so the tests that need it did not run"],
];

/** The XML reports say nothing of a module that was skipped, or of a class that never ended. */
class BuildLogReader implements LineReader {
  readonly #running = new Set<string>();
  #inSurefire = false;
  #succeeded = false;
  #gap: string | undefined;

  read(line: string): void {
    this.#inSurefire ||= SUREFIRE_BEGINS.test(line);
    this.#succeeded ||= /^(\[INFO\] )?BUILD SUCCESS/.test(line);
    const begun = this.#inSurefire && CLASS_BEGINS.exec(line)?.[1];
    const ended = CLASS_ENDS.exec(line);
    if (begun) this.#running.add(detach(begun));
    // Older versions do not name the class that ends, and a class's display name may stand for it.
    if (ended && !this.#running.delete(ended[1] ?? '')) this.#running.clear();
    if (/^(\[INFO\] )?Results ?:/.test(line) && !this.#gap) this.#running.clear();
    for (const [sign, clause] of GAPS) if (sign.test(line)) this.#gap ??= detach(line.replace(sign, clause));
  }

  finish(): Report | null {
    const tests: ReportedTest[] = [];
    for (const name of this.#running) {
      const selector = { runner: 'surefire', id: name.replace(/\$.*/, '') };
      addTest(tests, { name, scope: name, status: 'failed', wholeScope: true, hung: true, selector });
    }
    // A build that succeeds with no report has run no test, which is not the same as passing them.
    return tests.length > 0 || this.#gap || this.#succeeded ? { tests, ...(this.#gap && { gap: this.#gap }) } : null;
  }
}
