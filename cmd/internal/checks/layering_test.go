package checks

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"
	"testing"
)

// rows lists the top-level folders. Each may import itself and those before it.
var rows = []string{"archetypes", "phases", "core", "systems", "render", "packages", "cmd", "bench", "docs"}

var topLevelFiles = []string{"go.mod", "go.sum", "Taskfile.yml", "task", "README.md", "LICENSE", "doc.go", "bench_test.go"}

// rowOf puts whatever is in no row, such as the root package, after them all.
func rowOf(name string) int {
	top, _, _ := strings.Cut(name, "/")
	if row := slices.Index(rows, top); row >= 0 {
		return row
	}
	return len(rows)
}

func TestTopLevel(t *testing.T) {
	for _, name := range repositoryFiles(t) {
		if name[0] != '.' && rowOf(name) == len(rows) && !slices.Contains(topLevelFiles, name) {
			t.Errorf("%s: the top level holds only dotfiles, %v and %v", name, rows, topLevelFiles)
		}
	}
}

// Files are parsed, not built, so that those for other platforms count too.
func TestLayering(t *testing.T) {
	for _, name := range repositoryFiles(t) {
		if compiled(name) && !strings.HasSuffix(name, "_test.go") {
			for _, fault := range layeringFaults(t, name, read(t, root, name)) {
				t.Error(fault)
			}
		}
	}
}

func TestLayeringRules(t *testing.T) {
	const locks = "func init() { runtime.LockOSThread() }"
	for _, c := range []struct {
		name, body string
		faults     int
	}{
		{"render/a.go", `import "` + module + `/core/geom"`, 0},
		{"render/a.go", `import "` + module + `/render/gpu"`, 0},
		{"render/a.go", `import "` + module + `/packages/sprite"`, 1},
		{"core/a.go", `import "` + module + `"`, 1},
		{"archetypes/a.go", `import "unsafe"`, 0},
		{"archetypes/a.go", `import "golang.org/x/sys/cpu"`, 1},
		{"core/a.go", "func init() {}", 1},
		{"core/a.go", "func (T) init() {}", 0},
		{"packages/window/a_darwin.go", locks, 0},
		{"packages/window/a_darwin.go", "func init() {}", 1},
		{"packages/window/a.go", locks, 1},
	} {
		if got := layeringFaults(t, c.name, "package p\n"+c.body); len(got) != c.faults {
			t.Errorf("%s with %s: got %q, want %d faults", c.name, c.body, got, c.faults)
		}
	}
}

func layeringFaults(t *testing.T, name, source string) (faults []string) {
	t.Helper()
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	report := func(at ast.Node, format string, args ...any) {
		faults = append(faults, fmt.Sprintf("%v: %s", positions.Position(at.Pos()), fmt.Sprintf(format, args...)))
	}

	row := rowOf(name)
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, "\"`")
		inside, ours := strings.CutPrefix(imported+"/", module+"/")
		host, _, _ := strings.Cut(imported, "/")
		switch {
		case ours && rowOf(inside) > row:
			report(spec, "imports %s, but may import only from %v", imported, rows[:row+1])
		case !ours && row == rowOf("archetypes") && (strings.Contains(host, ".") || imported == "C"):
			report(spec, "imports %s, but may import only the standard library", imported)
		}
	}

	// macOS takes window calls only from the main thread, which only init can claim.
	mayLock, _ := path.Match("packages/window/*_darwin.go", name)
	for _, declaration := range file.Decls {
		f, ok := declaration.(*ast.FuncDecl)
		if !ok || f.Recv != nil || f.Name.Name != "init" || row > rowOf("packages") {
			continue
		}
		if !mayLock || !locksThread(f) {
			report(f, "engine code has no init, except to call runtime.LockOSThread in packages/window/*_darwin.go")
		}
	}
	return faults
}

func locksThread(f *ast.FuncDecl) bool {
	for node := range ast.Preorder(f) {
		if name, ok := node.(*ast.SelectorExpr); ok && name.Sel.Name == "LockOSThread" {
			return true
		}
	}
	return false
}
