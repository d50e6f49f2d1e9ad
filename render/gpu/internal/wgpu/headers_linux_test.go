//go:build (amd64 || arm64) && !android

package wgpu

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// mirrors type-checks the files that mirror the headers, so that no declaration can be left out.
func mirrors(t *testing.T) *types.Scope {
	names, err := filepath.Glob("structs_*.go")
	check(t, err)
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range append(names, "constants.go") {
		file, err := parser.ParseFile(positions, name, nil, 0)
		check(t, err)
		files = append(files, file)
	}
	// A test that is built with -trimpath does not know where the standard library is.
	root, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	check(t, err)
	build.Default.GOROOT = strings.TrimSpace(string(root))
	config := types.Config{Importer: importer.ForCompiler(positions, "source", nil)}
	pkg, err := config.Check("wgpu", positions, files, nil)
	check(t, err)
	return pkg.Scope()
}

// headerNames maps each name in the headers, in lower case and without its prefix or underscores, to itself.
func headerNames(t *testing.T, include string) map[string]string {
	names := map[string]string{}
	for _, header := range []string{"webgpu.h", "wgpu.h"} {
		text, err := os.ReadFile(filepath.Join(include, header))
		need(t, err)
		for _, match := range regexp.MustCompile(`\b(WGPU(\w*_\w+))(?: =| \()`).FindAllStringSubmatch(string(text), -1) {
			names[strings.ToLower(strings.ReplaceAll(match[2], "_", ""))] = match[1]
		}
	}
	return names
}

func TestStructsAndConstantsMatchTheHeaders(t *testing.T) {
	include := filepath.Join(filepath.Dir(installed(t)), "..", "include")
	names, scope, sizes := headerNames(t, include), mirrors(t), types.SizesFor("gc", runtime.GOARCH)

	var source strings.Builder
	source.WriteString(`#include <stdio.h>
#include "wgpu.h"
#define SAME(c, go) if ((unsigned long long)(c) != go) printf("%s is %llu in C and %llu in Go\n", #c, (unsigned long long)(c), go);
int main(void) {
`)
	checks := 0
	same := func(value any, format string, args ...any) {
		fmt.Fprintf(&source, "SAME(%s, %vULL)\n", fmt.Sprintf(format, args...), value)
		checks++
	}
	for _, name := range scope.Names() {
		switch object := scope.Lookup(name).(type) {
		case *types.Const:
			cName, found := names[strings.ToLower(name)]
			if !found {
				t.Fatalf("the headers have no constant for %s", name)
			}
			same(object.Val().ExactString(), "%s", cName)
		case *types.TypeName:
			same(sizes.Sizeof(object.Type()), "sizeof(WGPU%s)", name)
			fields := slices.Collect(object.Type().Underlying().(*types.Struct).Fields())
			for i, offset := range sizes.Offsetsof(fields) {
				if field := fields[i].Name(); field != "_" {
					field = strings.ToLower(field[:1]) + field[1:]
					same(offset, "offsetof(WGPU%s, %s)", name, field)
					same(sizes.Sizeof(fields[i].Type()), "sizeof(((WGPU%s *)0)->%s)", name, field)
				}
			}
		}
	}
	source.WriteString("}\n")
	if checks < 500 {
		t.Fatalf("only %d checks were generated", checks)
	}

	program := filepath.Join(t.TempDir(), "layout")
	compile(t, source.String(), program, "-I", include)
	if differences, err := exec.CommandContext(t.Context(), program).Output(); err != nil || len(differences) > 0 {
		t.Errorf("%v\n%s", err, differences)
	}
}
