package project

import (
	"flag"
	"go/doc"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write catalog.txt from the packages' doc comments")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestCatalogHasEveryPackage(t *testing.T) {
	declares, root := regexp.MustCompile(`(?m)^(type |\t)Package +struct`), os.DirFS("../../..")
	folders, docs := map[string]string{}, map[string]string{}
	for _, top := range []string{"systems", "render", "packages"} {
		must(0, fs.WalkDir(root, top, func(name string, e fs.DirEntry, err error) error {
			if err == nil && (e.Name() == "testdata" || e.Name() == "internal") {
				return fs.SkipDir
			} else if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
				return err
			}
			source, folder := must(fs.ReadFile(root, name)), path.Dir(name)
			if file, _ := parser.ParseFile(token.NewFileSet(), name, source, parser.PackageClauseOnly|parser.ParseComments); file != nil && file.Doc != nil {
				docs[folder] = file.Doc.Text()
			}
			if declares.Match(source) {
				if other, taken := folders[path.Base(folder)]; taken && other != folder {
					t.Errorf("%s and %s have the same short name", other, folder)
				}
				folders[path.Base(folder)] = folder
			}
			return nil
		}))
	}
	var want strings.Builder
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		summary, ok := strings.CutPrefix(new(doc.Package).Synopsis(docs[folders[name]]), "Package "+name+" ")
		if !ok {
			t.Fatalf("%s has no doc comment that starts with its name", folders[name])
		}
		summary = strings.NewReplacer("[", "", "]", "").Replace(summary)
		want.WriteString(folders[name] + "\t" + strings.ToUpper(summary[:1]) + summary[1:] + "\n")
	}
	if *update {
		must(0, os.WriteFile("catalog.txt", []byte(want.String()), 0o666))
	} else if strings.ReplaceAll(catalog, "\r", "") != want.String() {
		t.Error("catalog.txt is out of date; run: go generate ./cmd/internal/project")
	}
}
