VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LDFLAGS := -s -w -X github.com/action-tui/action/internal/ops.Version=$(VERSION)

# What the tests need beyond system packages is kept here, outside the checkout.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/action-tui
GOLANGCI_VERSION := v2.15.0
GOLANGCI := $(TOOLS)/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
GOTESTSUM_VERSION := v1.13.0
GOTESTSUM := $(TOOLS)/gotestsum-$(GOTESTSUM_VERSION)/gotestsum
# The peer's own binary, without the launcher that would add Node's start-up to its time.
PEER = $(TOOLS)/peer/node_modules/agent-browser/bin/agent-browser-$(shell go env GOOS GOARCH 2>/dev/null | paste -sd- - | sed s/amd64/x64/)
PLAYWRIGHT_MCP_VERSION := 0.0.88
PLAYWRIGHT_MCP := $(TOOLS)/playwright-mcp-$(PLAYWRIGHT_MCP_VERSION)/node_modules/@playwright/mcp/cli.js
TEST_ENV = ACTION_TEST_BINARY="$(CURDIR)/bin/action-tui" ACTION_TEST_TOOLS="$(TOOLS)"
LINT_ENV = CGO_ENABLED=1
# The property tests draw the same cases in every run. With 0 they draw new ones.
RAPID_SEED ?= 1
export RAPID_SEED

ifeq ($(shell uname -s),Darwin)
# The tests and their own binary are built so that they leave the desktop alone. The usual TMPDIR is behind a link,
# and too long for sockets. The linter judges the same files as on Linux, but for those that need a C compiler for Linux.
TEST_ENV = GOFLAGS=-tags=nodesktop TMPDIR=/private/tmp ACTION_TEST_TOOLS="$(TOOLS)"
LINT_ENV = GOOS=linux CGO_ENABLED=0
endif

PREFIX ?= $(HOME)/.local
# zsh leaves the tilde of PREFIX=~/x as it is.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
PLATFORMS ?= darwin_arm64 darwin_amd64 linux_amd64 linux_arm64
DIST ?= dist
BUILD = CGO_ENABLED=0 go build -trimpath -ldflags '$(LDFLAGS)'

LIBDIR ?= bin
LIBRARY = libaction.$(if $(filter darwin,$(shell go env GOOS 2>/dev/null)),dylib,so)
LIBRARY_NAME = $(if $(filter %.dylib,$(LIBRARY)),-install_name$(comma)@rpath/,-soname$(comma))$(LIBRARY)
comma := ,

.PHONY: build built lib run install uninstall dist quick test test-apps race lint lint-scripts cover-macos bench fuzz soak deps clean

build:
	@command -v go >/dev/null || { echo "Building needs Go 1.26 on the PATH; see https://go.dev/dl" >&2; exit 1; }
	$(BUILD) -o bin/action-tui ./cmd/action-tui

# sudo often hides Go, and then what was built before will do.
install: $(if $(shell command -v go 2>/dev/null),build,built)
	@scripts/lay-out bin/action-tui "$(DESTDIR)$(PREFIX)"
	@echo "Installed $(DESTDIR)$(PREFIX)/bin/action-tui, with its man page and completions. Next, run: action-tui setup"

built:
	@test -f bin/action-tui && test -z "$$(find . -name node_modules -prune -o -newer bin/action-tui \( -name '*.go' -o -name '*.js' -o -name go.mod \) -print)" \
	  || { echo "bin/action-tui is missing or out of date. Run make first, with Go 1.26 on the PATH." >&2; exit 1; }

uninstall:
	@scripts/lay-out --remove "$(DESTDIR)$(PREFIX)"

# Each archive is laid out as a prefix. It lists no folders, whose modes tar would give to those that are there.
dist: build
	@mkdir -p "$(DIST)" && rm -f "$(DIST)"/action-tui_*.tar.gz
	@set -e; work=$$(mktemp -d); trap 'rm -rf "$$work"' EXIT; for platform in $(PLATFORMS); do \
	  name=action-tui_$(VERSION)_$$platform; echo "$(DIST)/$$name.tar.gz"; \
	  GOOS=$${platform%_*} GOARCH=$${platform#*_} $(BUILD) -o "$$work/program" ./cmd/action-tui; \
	  scripts/lay-out "$$work/program" "$$work/$$name"; \
	  (cd "$$work" && find "$$name" -type f | sort | COPYFILE_DISABLE=1 tar -czf - -T -) >"$(DIST)/$$name.tar.gz"; done
	@cd "$(DIST)" && $$(command -v sha256sum || echo shasum -a 256) action-tui_*.tar.gz >checksums.txt

# The header that cgo writes gives way to the documented one.
lib:
	CGO_ENABLED=1 go build -buildmode=c-shared -trimpath -tags '$(TAGS)' -ldflags '$(LDFLAGS) -extldflags -Wl,$(LIBRARY_NAME)' \
	  -o "$(LIBDIR)/$(LIBRARY)" ./cmd/libaction
	rm -f "$(LIBDIR)/libaction.h" && cp cmd/libaction/action.h "$(LIBDIR)/"

run: build
	@bin/action-tui $(ARGS)

# The detector otherwise sleeps for a second at the end of each package.
QUICK_ENV = $(TEST_ENV) CGO_ENABLED=1 GORACE=atexit_sleep_ms=0
QUICK = -short -race -timeout 10m

quick: build
	$(QUICK_ENV) go test $(QUICK) $(or $(ARGS),./...)

# Real browsers and desktops can miss a deadline on a small machine. So a test of a real program that fails is
# run once more, and is listed at the end even if it then passes. RERUNS=0 makes any failure final.
RERUNS ?= 1
SUMMARIZE = "$(GOTESTSUM)" --format pkgname --format-hide-empty-pkg --packages '$(or $(ARGS),./...)'
test: deps lint build $(GOTESTSUM)
	$(QUICK_ENV) $(SUMMARIZE) --hide-summary skipped --jsonfile bin/quick.json -- -count=1 $(QUICK)
	$(TEST_ENV) $(SUMMARIZE) --rerun-fails=$(RERUNS) --rerun-fails-run-root-test \
	  -- -count=1 -timeout 30m -skip "$$(scripts/finished-tests bin/quick.json)"
	$(TEST_ENV) go test -count=1 -timeout 5m -tags macfacts,nodesktop ./terminals ./terminals/tmux -run '^TestStatus'

# Office suites and other apps that are too heavy for make test. Their tests are named TestApp…, and run one at a time.
test-apps: build
	@scripts/install-deps "$(TOOLS)" apps
	$(TEST_ENV) go test -tags apps -count=1 -p 1 -parallel 1 -timeout 30m -run '^TestApp[A-Z]' $(or $(ARGS),./...)

# The binary runs under the detector too. Its reports go to files, since tests keep its output to themselves.
# Packages go one at a time, or the slowed program would miss its own time limits.
race: deps
	@rm -rf bin/race && mkdir -p bin/race
	$(TEST_ENV) CGO_ENABLED=1 go build -race -o bin/race/action-tui ./cmd/action-tui
	@printf '#!/bin/sh\nGORACE="log_path=%s/report atexit_sleep_ms=0" exec "%s/action-tui" "$$@"\n' \
	  "$(CURDIR)/bin/race" "$(CURDIR)/bin/race" >bin/race/run && chmod +x bin/race/run
	$(TEST_ENV) ACTION_TEST_BINARY="$(CURDIR)/bin/race/run" go test -race -p 1 -count=1 -timeout 60m -skip 'IsStatic|ManualsLine|MemoryCap' $(or $(ARGS),./...)
	@! cat bin/race/report.* 2>/dev/null

lint: $(GOLANGCI) lint-scripts
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	GOOS=linux CGO_ENABLED=0 go vet -tags apps ./...
	for arch in arm64 amd64; do export GOOS=darwin GOARCH=$$arch CGO_ENABLED=0; \
	  go vet -tags realmac ./... && go build -o /dev/null ./cmd/action-tui || exit 1; done
	GOOS=darwin GOARCH=arm64 CGO_ENABLED=0 go vet -tags nodesktop ./internal/app
	CGO_ENABLED=1 go vet ./cmd/libaction
	$(LINT_ENV) "$(GOLANGCI)" run --allow-parallel-runners ./...

# Each folder of scripts has a tsconfig.json that names the globals of the place where they run.
lint-scripts: node_modules/.package-lock.json
	node_modules/.bin/biome ci --error-on-warnings --colors=off .
	@for project in $$(find . -name node_modules -prune -o -name tsconfig.json -print); do \
	  echo "tsc -p $$project"; node_modules/.bin/tsc -p "$$project" || exit 1; done

node_modules/.package-lock.json: package.json package-lock.json
	npm ci

# The macOS backend's tests are in ax, beside those of the other backend.
cover-macos:
	@mkdir -p bin
	go test -count=1 -coverpkg ./ax/macos/... -coverprofile bin/macos.cover -run '^TestMacOS|^TestEachBackend/macos' ./ax
	@go tool cover -func bin/macos.cover | awk 'END { if ($$NF + 0 < 80) { print "under 80% of ax/macos ran"; exit 1 } }'

bench: deps build $(PEER) $(PLAYWRIGHT_MCP)
	$(TEST_ENV) ACTION_TEST_AGENT_BROWSER="$(PEER)" ACTION_TEST_PLAYWRIGHT_MCP="$(PLAYWRIGHT_MCP)" \
	  go test -p 1 -run '^$$' -bench '$(or $(ARGS),.)' -benchtime 1x -timeout 30m ./bench/... ./ui/... ./browser ./terminals/shell

# go test fuzzes one target at a time. What fails is kept in the package's testdata/fuzz, and is a test from then on.
FUZZTIME ?= 10s
fuzz:
	@grep -rEo --include='*_test.go' '^func Fuzz[A-Za-z]+' $(or $(ARGS),.) | sort | { failed=0; while IFS=': ' read -r file _ name; do \
	  echo "$$name"; go test -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) "./$$(dirname "$$file")" || failed=1; done; exit $$failed; }

DURATION ?= 20m
SOAKS ?= Cockpit Work
soak: deps build
	@printf '%s\n' $(SOAKS) | $(TEST_ENV) xargs -P 2 -I NAME go test -count=1 -v -timeout 0 ./bench/soak -run TestNAME -duration $(DURATION)

deps:
	@scripts/install-deps "$(TOOLS)"

$(GOLANGCI):
	@echo "Installing golangci-lint $(GOLANGCI_VERSION) in $(@D)"
	GOBIN="$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

$(GOTESTSUM):
	@echo "Installing gotestsum $(GOTESTSUM_VERSION) in $(@D)"
	GOBIN="$(@D)" go install gotest.tools/gotestsum@$(GOTESTSUM_VERSION)

$(TOOLS)/peer/%:
	npm install --prefix "$(TOOLS)/peer" --ignore-scripts --no-audit --no-fund --no-update-notifier --silent agent-browser@0.41.2
	chmod +x "$@"

# It drives the machine's Chromium, and downloads no browser.
$(PLAYWRIGHT_MCP):
	npm install --prefix "$(TOOLS)/playwright-mcp-$(PLAYWRIGHT_MCP_VERSION)" --ignore-scripts --no-audit --no-fund --no-update-notifier --silent \
	  @playwright/mcp@$(PLAYWRIGHT_MCP_VERSION)

clean:
	rm -rf bin dist
