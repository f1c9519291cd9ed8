import type { Companion } from '../companions.ts';
import type { Packages } from '../install.ts';

/** A Docker image's name, without its registry or digest. */
export interface Image {
  /** Such as `postgres` or `bitnami/redis`. */
  name: string;
  tag: string;
}

/** A database server of the machine that takes the place of an image. */
export interface Server {
  image: Image;
  /** The variables that the workflow gives the image. */
  env: Record<string, string>;
  program: string;
  product: string;
  major: number;
}

/** One kind of database server. Its commands are Bash, and find the folder for its data in $DATA. */
export interface Engine extends Required<Pick<Companion, 'readyText' | 'stopSignal'>> {
  /** Matches the last part of the names of its images. */
  images: RegExp;
  /** Its server may be any of these, the best for an image first. */
  programs(image: Image): string[];
  /** Where packages put it, outside PATH. */
  folders?(image?: Image): string[];
  packages(image: Image): Packages;
  /** What an image adds to the server, if the machine's program lacks that. */
  missingExtension?(image: Image, program: string): { name: string; packages: Packages } | undefined;
  /** The product that an image's name, or a program's `--version`, speaks of. */
  productIn(text: string): string;
  port: number;
  /** What the image cannot start without, as an example for the settings. */
  example: { image: string; env?: Record<string, string> };
  /** Makes its data, with the accounts and the database that the image would make. */
  initialise(server: Server): string;
  start(server: Server, port: number): string;
}

/** The major version that a tag names, as `16-alpine` and `0.8.0-pg16` do. */
export function majorOf({ tag }: Image): number | undefined {
  const [, major] = tag.match(/\bpg(\d+)/) ?? tag.match(/^([1-9]\d*)/) ?? [];
  return major ? Number(major) : undefined;
}

export function isBitnami({ name }: Image): boolean {
  return name.startsWith('bitnami');
}
