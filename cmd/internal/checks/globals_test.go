package checks

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
)

// processWide has the package-level variables that change by design. Each stands for something that a process has one of.
var processWide = map[string]string{
	"packages/audio/speaker.card": "a process can open the sound card only once",
	"packages/capi.library":       "C has no other place for the table of handles to apps",
	"packages/capi.lent":          "it lists the buffers that C has yet to free",
	"packages/diagnostics.traps":  "the runtime has one output for fatal errors",
	"packages/window.library":     "it locks GLFW, whose state is global",
	"render/gpu.holdVulkan":       "the Vulkan loader is kept loaded once",
}

// onlyRead has the constants that Go cannot declare as such, and that are read through a pointer, to save a copy.
var onlyRead = []string{
	"core/fmath.gradients2", "core/fmath.gradients3", "packages/sky.palettes",
	"packages/ui.counting", "packages/ui.forms", "packages/ui.white",
}

// TestLayering refuses init functions. This refuses what they would fill.
func TestNoPackageHasGlobalState(t *testing.T) {
	_, exports := engine(t)
	positions, folders := token.NewFileSet(), map[string][]*ast.File{}
	for _, name := range repositoryFiles(t) {
		if compiled(name) && !strings.HasSuffix(name, "_test.go") && rowOf(name) <= rowOf("packages") {
			file, err := parser.ParseFile(positions, name, read(t, root, name), parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			if file.Name.Name != "main" {
				folders[path.Dir(name)] = append(folders[path.Dir(name)], file)
			}
		}
	}
	unused := maps.Clone(processWide)
	for folder, files := range folders {
		// Every platform's files are checked together, so some names clash and some imports are missing.
		config, info := types.Config{Importer: exports, FakeImportC: true, Error: func(error) {}}, newInfo()
		_, _ = config.Check(module+"/"+folder, positions, files, info)
		changed, lent := changedGlobals(files, info)
		maps.DeleteFunc(lent, func(name string, _ token.Pos) bool { return slices.Contains(onlyRead, name) })
		maps.Copy(changed, lent)
		for name, at := range changed {
			if delete(unused, name); processWide[name] == "" {
				t.Errorf("%v: this can change %s, which every app in a process shares; keep state in a resource, or in what Register makes", positions.Position(at), name)
			}
		}
	}
	for name := range unused {
		t.Errorf("%s no longer changes; take it out of processWide", name)
	}
}

func newInfo() *types.Info {
	return &types.Info{Uses: map[*ast.Ident]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{}}
}

// changedGlobals finds the engine's package-level variables that are written, and those whose address is taken, in whole or in part.
// It does not follow a slice, a map or a pointer that is copied first.
func changedGlobals(files []*ast.File, info *types.Info) (changed, lent map[string]token.Pos) {
	changed, lent = map[string]token.Pos{}, map[string]token.Pos{}
	var note func(into map[string]token.Pos, e ast.Expr)
	note = func(into map[string]token.Pos, e ast.Expr) {
		switch e := ast.Unparen(e).(type) {
		case *ast.Ident:
			if v, ok := info.Uses[e].(*types.Var); ok && v.Pkg() != nil && v.Parent() == v.Pkg().Scope() {
				if folder, ours := strings.CutPrefix(v.Pkg().Path(), module+"/"); ours && v.Type().String() != "struct{}" {
					into[folder+"."+v.Name()] = e.Pos()
				}
			}
		case *ast.SelectorExpr:
			note(into, e.X)
			note(into, e.Sel)
		case *ast.IndexExpr:
			note(into, e.X)
		case *ast.SliceExpr:
			note(into, e.X)
		case *ast.StarExpr:
			note(into, e.X)
		}
	}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.AssignStmt:
				for _, e := range node.Lhs {
					note(changed, e)
				}
			case *ast.IncDecStmt:
				note(changed, node.X)
			case *ast.SendStmt:
				note(changed, node.Chan)
			case *ast.UnaryExpr:
				if node.Op == token.AND {
					note(lent, node.X)
				}
			case *ast.CallExpr:
				if name, ok := node.Fun.(*ast.Ident); ok && slices.Contains([]string{"clear", "copy", "delete"}, name.Name) && len(node.Args) > 0 {
					note(changed, node.Args[0])
				}
			case *ast.SelectorExpr:
				if s := info.Selections[node]; s != nil && s.Kind() == types.MethodVal {
					receiver := s.Obj().(*types.Func).Signature().Recv().Type()
					if _, pointer := receiver.(*types.Pointer); pointer && receiver.String() != "*regexp.Regexp" {
						note(changed, node.X)
					}
				}
			}
		}
	}
	return changed, lent
}

func TestGlobalStateIsFound(t *testing.T) {
	info := newInfo()
	_, files := checkSource(t, `
		type lock struct{ n int }
		func (l *lock) take() { l.n++ }
		func (l lock) held() bool { return l.n > 0 }
		var (a, b, table [2]int; c map[int]int; d, e, constant lock)
		func f() *lock {
			a[0] = table[1]
			b[table[0]]++
			delete(c, 1)
			d.take()
			if table := table; constant.held() { table[0] = 1 }
			return &e
		}`, info)
	changed, lent := changedGlobals(files, info)
	if got := fmt.Sprint(slices.Sorted(maps.Keys(changed)), slices.Sorted(maps.Keys(lent))); got != "[p.a p.b p.c p.d] [p.e]" {
		t.Errorf("found %s", got)
	}
}
