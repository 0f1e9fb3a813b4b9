version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - gocognit
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - (github.com/action-tui/action/internal/testrig.CLI).Refused
        - (*github.com/action-tui/action/browser_test.rig).refused
    gocognit:
      min-complexity: 35
    misspell:
      ignore-rules: [colour, behaviour]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
