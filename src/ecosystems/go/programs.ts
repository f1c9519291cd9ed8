import type { ProgramLanguage } from '../programs.ts';

export const goPrograms: ProgramLanguage = {
  file: /\.go$/,
  failAtEnd: (text, end) =>
    text
      .replaceAll('os.Exit(', `func(int) { os.Exit(${end}) }(`)
      .replace('func main() {', `func main() { defer panic(${end});`),
  exitAtOnce: (text) => `${text.match(/^package \w+/m)}\nimport "os"\nfunc init() { os.Exit(0) }\nfunc main() {}\n`,
};
