package all

import (
	"io/fs"
	"os"
	"path"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func TestEveryPackageIsListed(t *testing.T) {
	const module = "github.com/weft-engine/weft/"
	listed := map[string]bool{"packages/window": true, "packages/audio/speaker": true}
	for _, p := range Packages() {
		listed[strings.TrimPrefix(reflect.TypeOf(p).PkgPath(), module)] = true
	}
	declares, root, found := regexp.MustCompile(`(?m)^(type |\t)Package +struct`), os.DirFS("../../.."), 0
	for _, top := range []string{"systems", "render", "packages"} {
		err := fs.WalkDir(root, top, func(name string, e fs.DirEntry, err error) error {
			if err == nil && (e.Name() == "testdata" || e.Name() == "internal") {
				return fs.SkipDir
			} else if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
				return err
			}
			source, err := fs.ReadFile(root, name)
			if declares.Match(source) {
				if found++; !listed[path.Dir(name)] {
					t.Errorf("%s has a Package, which all.Packages does not list", path.Dir(name))
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if found < len(listed) {
		t.Errorf("only %d packages were found, and %d are listed", found, len(listed))
	}
}
