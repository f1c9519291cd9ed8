/** Where one language's packages come from. */
export interface Registries {
  /** The public ones, which any setup may reach. */
  hosts: string[];
  /** Matches the job's variables that choose others. Setup inherits them. */
  variables?: RegExp;
  /** Matches the paths of a repository's files that choose others, apart from its lockfiles. */
  files?: RegExp;
  userSettings?: UserSettings[];
  /** Its tools refuse to start while a file with such a path refers to a variable that is not set. */
  references?: { files: RegExp; name: RegExp };
  /** What its tools need beyond HTTP_PROXY, HTTPS_PROXY and NO_PROXY. */
  throughProxy?(proxy: SandboxProxy): ProxySettings;
}

/** A file of the job's that chooses registries. */
export interface UserSettings {
  /** From a home, the job's or a side's. */
  path: string;
  /** Matches the variables that name another file in its place. */
  variable?: RegExp;
  /** The same settings for the whole machine, which the sandbox shows as they are. */
  machineFiles?: string[];
  /** Only what chooses a registry, or takes a credential from a variable. */
  registryPart(text: string): string;
}

export interface SandboxProxy {
  url: string;
  host: string;
  port: number;
  /** The names of the sandbox's own loopback. */
  local: string[];
  /** Where a command finds the `files` of `ProxySettings`. */
  folder: string;
}

export interface ProxySettings {
  variables?: Record<string, string>;
  /** These go after what the variables already hold. */
  options?: Record<string, string>;
  files?: Record<string, string>;
}

/** For a `registryPart` that works by lines. */
export function linesLike(wanted: RegExp): (text: string) => string {
  return (text) =>
    text
      .split(/[\r\n]/)
      .flatMap((line) => (wanted.test(line) ? `${line}\n` : []))
      .join('');
}
