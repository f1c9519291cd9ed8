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
  version: { key: /^go(lang)?([-_]?version)?$/i, command: ['go', 'version'] },
};
