import { type CiCommands, program } from '../ci-commands.ts';

export const goCi: CiCommands = {
  kinds: {
    download: program(/go (install|get)/),
    install: program(/go mod download/),
    test: program(/go test(?!.* -(c|fuzz)[ =])/, 'gotestsum ginkgo'),
    check: program(
      /go (vet|fmt|tool cover|mod (tidy|verify))/,
      'gofmt gofumpt goimports golint golangci-lint staticcheck govulncheck gosec',
    ),
    build: program(/go build/),
  },
  // The race detector needs its own build of every dependency, which each run would otherwise make again.
  warm: (text) =>
    / -race\b/.test(text) ? '(go mod download || true; go test -race -vet=off -exec=true ./... || true)' : undefined,
  version: { key: /^go(lang)?([-_]?version)?$/i, command: ['go', 'version'] },
};
