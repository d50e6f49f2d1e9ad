package checks

import (
	"strings"
	"testing"
)

// Only a language's own package links its interpreter, so a game that lists none has none.
func TestInterpretersAreLinkedOnlyByTheirPackages(t *testing.T) {
	const list = `{{.ImportPath}}{{range .Deps}} {{.}}{{end}}`
	listing := output(t, command(t, root, nil, "go", "list", "-buildvcs=false", "-f", list, "./archetypes/...", "./core/...", "./systems/...", "./render/...", "./packages/..."))
	for owner, interpreter := range map[string]string{"lua": "github.com/yuin/gopher-lua", "js": "github.com/dop251/goja", "graph": module + "/packages/graph/internal/compile"} {
		found := false
		for line := range strings.Lines(listing) {
			name, deps, _ := strings.Cut(line, " ")
			if !strings.Contains(deps, interpreter) {
				continue
			}
			if found = true; !strings.HasPrefix(name+"/", module+"/packages/"+owner+"/") {
				t.Errorf("%s links %s", name, interpreter)
			}
		}
		if !found {
			t.Errorf("packages/%s does not link %s, so this tests nothing", owner, interpreter)
		}
	}
}
