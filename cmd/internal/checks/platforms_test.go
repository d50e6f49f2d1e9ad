package checks

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestModuleBuildsEverywhere(t *testing.T) {
	for _, c := range []struct {
		name   string
		target target
		slow   bool
	}{
		{"no cgo", noCgo, true},
		{"wasm", wasm, false},
		{"windows", target{"CGO_ENABLED=0", "GOOS=windows", "GOARCH=amd64"}, true},
		{"macOS", target{"CGO_ENABLED=0", "GOOS=darwin", "GOARCH=arm64"}, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.slow && os.Getenv("WEFT_FULL") == "" {
				t.Skip("WEFT_FULL is not set")
			}
			packages := []string{"./..."}
			if os.Getenv("WEFT_FULL") == "" {
				packages = platformDependent(t, c.target)
			}
			// This compiles the packages, and unlike go build, links no program.
			output(t, command(t, root, c.target, append([]string{"go", "list", "-export"}, packages...)...))
		})
	}
}

// platformDependent lists the engine's packages that leave a file out for env, or that call the system.
// The rest compile from the same source as on this machine.
func platformDependent(t *testing.T, env target) (packages []string) {
	t.Helper()
	const format = `{{.ImportPath}} {{join .IgnoredGoFiles " "}} {{join .Imports " "}}`
	for line := range strings.Lines(output(t, command(t, root, env, "go", "list", "-f", format, "./..."))) {
		words := strings.Fields(line)
		differs := slices.ContainsFunc(words[1:], func(word string) bool {
			return word == "syscall" || strings.HasSuffix(word, ".go") && !strings.HasSuffix(word, "_test.go")
		})
		if differs && !strings.HasPrefix(words[0], module+"/cmd/") {
			packages = append(packages, words[0])
		}
	}
	if !slices.Contains(packages, module+"/packages/window") {
		t.Fatalf("the window is not among %v", packages)
	}
	return packages
}

// needArm64 leaves a test to the full run, since the standard library must be compiled again for it.
func needArm64(t *testing.T) {
	t.Helper()
	if os.Getenv("WEFT_FULL") == "" {
		t.Skip("WEFT_FULL is not set")
	}
}

func TestMathsHashIsTheSameEverywhere(t *testing.T) {
	const only = "-test.run=^TestPinnedHash$"
	build := func(t *testing.T, env target) string {
		binary := filepath.Join(t.TempDir(), "fmath.test")
		output(t, command(t, root, env, "go", "test", "-c", "-vet=off", "-o", binary, "./core/fmath"))
		return binary
	}
	wantPass := func(t *testing.T, out string) {
		if !strings.Contains(out, "--- PASS: TestPinnedHash") {
			t.Errorf("the hash was not checked:\n%s", out)
		}
	}
	t.Run("arm64", func(t *testing.T) {
		if runtime.GOOS != "linux" {
			t.Skip("qemu-user runs only on Linux")
		}
		needArm64(t)
		needProgram(t, "qemu-aarch64")
		wantPass(t, output(t, command(t, root, nil, "qemu-aarch64", build(t, arm64), "-test.v", only)))
	})
	t.Run("wasm", func(t *testing.T) {
		wantPass(t, output(t, underNode(t, build(t, wasm), "-test.v", only)))
	})
}

func TestSimulationHasNoFusedArithmetic(t *testing.T) {
	packages := []string{
		"./archetypes/...", "./phases/...", "./core/...", "./systems/...", "./packages/rewind",
		"./packages/physics", "./packages/physics/internal/...", "./packages/light", "./packages/light/internal/...",
		"./packages/navigation", "./packages/navigation/obstacles", "./packages/navigation/internal/...",
		"./packages/sheets/...", "./packages/tween/...", "./packages/timeline",
		"./packages/tilemap", "./packages/tilemap/tiled",
		"./packages/tilemap/ldtk", "./packages/tilemap/autotile", "./packages/tilemap/solids/...", "./packages/tilemap/walkable", "./packages/tilemap/internal/...",
		"./packages/skeleton/...", "./packages/cloth/...",
		"./packages/mesh/...", "./packages/gltf/...", "./packages/camera/fly", "./packages/weather", "./packages/terrain/worldclock", "./packages/terrain/rules", "./packages/terrain/internal/climate",
		"./packages/plants/life", "./packages/plants/internal/sites",
		"./packages/actions/...", "./cmd/examples/boids", "./cmd/examples/swarm", "./cmd/examples/sandbox",
		"./packages/replication/...", "./cmd/examples/duel",
	}
	needArm64(t)
	for _, place := range fusedPlaces(t, root, packages...) {
		t.Errorf("%s: arm64 fuses a multiply and an add; wrap the product in float32() or float64()", place)
	}
}

func TestFusedArithmeticIsFound(t *testing.T) {
	dir := t.TempDir()
	write(t, "module sample\n", dir, "go.mod")
	write(t, `package sample
func Fused(a, b, c float32) float32   { return c - a*b }
func Rounded(a, b, c float32) float32 { return c - float32(a*b) }
`, dir, "sample.go")
	if got := fusedPlaces(t, dir, "."); len(got) != 1 || !strings.HasSuffix(got[0], "sample.go:2, in sample.Fused") {
		t.Errorf("found %q, want line 2 alone", got)
	}
}

var fusedInstruction = regexp.MustCompile(`\((.+:\d+)[^)]*\)\s+FN?M(ADD|SUB)[SD]\s`)

// fusedPlaces names the function as well as the line, since after inlining the
// product may be in the one and the sum on the other.
func fusedPlaces(t *testing.T, dir string, patterns ...string) (places []string) {
	t.Helper()
	build := command(t, dir, arm64, append([]string{"go", "build", "-gcflags=-S"}, patterns...)...)
	listing, err := build.CombinedOutput()
	if err != nil {
		// Built again without the listing, which would bury the message.
		output(t, command(t, dir, arm64, append([]string{"go", "build"}, patterns...)...))
		t.Fatal(err)
	}
	function := ""
	for line := range strings.Lines(string(listing)) {
		if name, _, ok := strings.Cut(line, " STEXT"); ok {
			function = name
		} else if strings.Contains(line, "\tF") {
			if match := fusedInstruction.FindStringSubmatch(line); match != nil {
				places = append(places, match[1]+", in "+function)
			}
		}
	}
	if function == "" {
		t.Fatal("the compiler listed no function")
	}
	slices.Sort(places)
	return slices.Compact(places)
}
