version: '3'

run: once

vars:
  # Without cgo, since the C compiler may be among the things to install.
  INSTALL: CGO_ENABLED=0 go run ./cmd/internal/setup/install
  # In one workspace with the engine, the peers' module finds the engine already compiled.
  PEERS: mkdir -p ../../build && printf 'go 1.26.0\nuse ..\nuse ../bench/peers\n' >../../build/peers.work && export GOWORK="$(cd ../../build && pwd)/peers.work"
  # macOS and Windows always have a display.
  DISPLAY_FOUND: '{{if or (eq OS "darwin" "windows") (env "DISPLAY")}}yes{{end}}'

tasks:
  default:
    silent: true
    cmd: '{{shellQuote .TASK_EXE}} --list'

  setup:
    desc: Install whatever is missing to build, run and test
    silent: true
    cmd: '{{.INSTALL}} -test'

  setup:run:
    internal: true
    silent: true
    cmd: '{{.INSTALL}}'

  run:
    desc: Play the platformer; its flags go after --
    silent: true
    cmd: sh .ci/play {{.CLI_ARGS}}

  test:
    desc: Lint, and run every test
    deps: [setup]
    vars:
      # The lint has run go vet.
      TEST: 'go test -vet=off -timeout {{if env "WEFT_FULL"}}60m{{else}}12m{{end}}'
    env:
      # Mesa's software GPU then compiles shaders in half the time, and the tests' pictures are too small for their speed to count.
      GALLIVM_PERF: nopt
    cmds:
      - task: lint
        # These two read the source of every dependency, which is most of the linter's time. go vet has run govet's checks.
        vars: {LINT_FLAGS: '{{if not (env "WEFT_FULL")}}--disable govet,staticcheck{{end}}'}
      # Uncached, since Go's test cache cannot see what a test's child processes read.
      - '{{.TEST}} -count=1 ./...'
      # Each of these two compiles everything again. The long checks would take hours under the race detector, so it has their samples.
      - if: test -n "$WEFT_FULL"
        cmd: WEFT_FULL= {{.TEST}} -race $(go list ./... | grep -v -e /cmd/internal/checks -e /cmd/internal/web)
      - if: test -n "$WEFT_FULL"
        cmd: WEFT_FULL= {{.TEST}} -tags weftdebug ./archetypes/...
      - if: test -f bench/peers/go.mod
        cmd: cd bench/peers && {{.PEERS}} && {{.TEST}} -count=1 ./physics

  test:full:
    desc: Like test, with the long checks run whole, staticcheck and the race detector
    cmd: WEFT_FULL=1 {{shellQuote .TASK_EXE}} test

  fuzz:
    desc: Run each fuzz target for two minutes, under a memory cap; another duration, and packages, go after --
    deps: [setup]
    cmd: bash .ci/fuzz {{.CLI_ARGS}}

  soak:
    desc: Play the platformer and the meadow for 20 minutes each, with random input and reloads
    deps: [setup]
    cmd: WEFT_SOAK="${WEFT_SOAK:-20m}" go test -timeout 0 -count=1 -v -run '^TestSoak$' ./cmd/examples/platformer ./cmd/examples/meadow

  record:
    desc: Add what has become public to the record that the tests compare, and make missing samples of formats; it removes nothing
    deps: [setup]
    env: {WEFT_RECORD: '1'}
    cmds:
      - go test -vet=off -count=1 -run '^TestRecordMissingSamples$' ./cmd/internal/all
      - go test -vet=off -count=1 -run '^TestRecord$' ./cmd/internal/checks

  lint:
    desc: Run gofmt, go vet and golangci-lint, and type-check the JavaScript
    deps: [setup]
    cmds:
      - silent: true
        cmd: |
          unformatted=$(gofmt -l .)
          if [ -n "$unformatted" ]; then
            printf 'gofmt would change:\n%s\n' "$unformatted" >&2
            exit 1
          fi
      - go vet ./...
      - '"$(sh .ci/tool golangci-lint)" run {{.LINT_FLAGS}}'
      - if: test -f bench/peers/go.mod
        cmd: cd bench/peers && go list -deps -test ./... >/dev/null && {{.PEERS}} && go vet ./... && "$(sh ../../.ci/tool golangci-lint)" run {{.LINT_FLAGS}}
      - task: lint:js

  lint:js:
    desc: Type-check the browser's runtime and the editor's page, and the examples' scripts against the engine's declarations
    deps: [setup]
    silent: true
    # An example's assets folder is where its modules are found. Hooks need no JSDoc, and world.get no test for null.
    cmd: |
      set -e
      tsc=$(sh .ci/tool tsc)
      node "$tsc" --checkJs --noEmit --strict --skipLibCheck --target es2023 --lib es2023,dom,dom.iterable --module esnext --moduleResolution bundler \
        "${tsc%/typescript/bin/tsc}/webgpu.d.ts" cmd/internal/web/page/*.js $(find render packages -name '*.web.js') \
        $(find packages/editor -name '*.js')
      declared=
      for example in cmd/examples/*; do
        scripts=$(find "$example" -name '*.js')
        if [ -z "$scripts" ]; then continue; fi
        if [ -z "$declared" ]; then
          mkdir -p build
          go run ./cmd/weft gen ts --out build/weft.d.ts
          declared=yes
        fi
        node "$tsc" --checkJs --noEmit --strict --noImplicitAny false --strictNullChecks false --skipDefaultLibCheck \
          --target es2020 --lib es2020 --module commonjs --moduleDetection force --baseUrl "$example/assets" build/weft.d.ts $scripts
      done

  bench:
    desc: Run the benchmarks; go test flags go after --
    deps: [setup:run]
    cmd: go test -run '^$' -bench . ./bench {{.CLI_ARGS}}

  bench:peers:
    desc: Run the benchmarks of other engines; go test flags go after --
    deps: [setup]
    cmd: cd bench/peers && {{if not .DISPLAY_FOUND}}xvfb-run -a {{end}}go test -timeout 60m -run '^$' -bench . ./... {{.CLI_ARGS}}
