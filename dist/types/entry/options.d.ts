import type { Progress } from '../core/progress.ts';
import type { Environment, SettingKey, Settings } from '../core/settings/settings.ts';
/** A number, a list or a shard may also be given as its flag's text. A choice must be one of its values. */
type TypedSettings = {
    [Key in SettingKey]?: Settings[Key] extends string | undefined ? Settings[Key] : Settings[Key] | string;
};
/** Every setting, in camel case, and these. Wrong options throw `UsageError`; a run that fails is a result. */
export interface Options extends TypedSettings {
    /** Any folder of the repository. The current one by default. */
    cwd?: string;
    /** The output folder, relative to `cwd`. `refuter-out` by default. */
    out?: string;
    /** Where the key, the endpoint and the toolchains are looked for. `process.env` by default. */
    env?: Environment;
    /** Whether the agents and instructions in `~/.claude` count. They do not by default. */
    userAgents?: boolean;
    /** Cancels the run, which still ends in a result. */
    signal?: AbortSignal;
    onProgress?: (progress: Progress) => void;
}
export {};
