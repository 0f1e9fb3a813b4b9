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
    gocognit:
      min-complexity: 35
    misspell:
      ignore-rules: [colour, behaviour]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
