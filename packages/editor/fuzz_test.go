package editor_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/document"
)

// FuzzCalls sends lines of a method and its arguments. Each must leave a scene that parses, and that undoing restores.
func FuzzCalls(f *testing.F) {
	methods := strings.Fields("hierarchy inspect select set add remove transform create duplicate delete rename reparent camera undo redo")
	f.Add(`set {"entities": ["@sentry"], "type": "fort.Guard", "path": ["rounds", 0, "wait"], "value": 2}
set {"type": "fort.Rules", "value": {"lives": 1, "boss": "@gate"}}
rename {"entity": "@gate", "name": "door"}`)
	f.Add(`create {"asset": "tower.prefab.json", "at": {"x": 3}, "parent": "@flag", "components": {"fort.Guard": {"ward": "@tower"}}}
hierarchy {"from": 1, "count": 2, "search": "a", "expanded": ["@gate"], "locate": "@flag"}`)
	f.Add(`add {"entities": ["@flag"], "type": "motion.Spin", "value": {"speed": 2}}
remove {"entities": ["@gate"], "type": "moat.Bridge"}
inspect {"entities": ["@flag"]}`)
	f.Add(`transform {"entities": ["@sentry"], "move": {"y": 2}, "rotate": 1, "scale": {"x": 2, "y": 1}, "pivot": {"x": 1}, "merge": "a"}
reparent {"entities": ["@sentry"], "parent": "@flag"}`)
	f.Add(`duplicate {"entities": ["@tower", "@gate"]}
undo
delete {"entities": ["@flag", "@gate"]}`)
	f.Fuzz(func(t *testing.T, script string) {
		lines := strings.Split(script, "\n")
		var r *rig
		for _, line := range lines[:min(len(lines), 6)] {
			method, args, _ := strings.Cut(line, " ")
			if !slices.Contains(methods, method) {
				continue
			} else if _, err := document.Parse("", []byte(args)); err != nil && args != "" {
				continue // Starting a game is the cost, and package document has a target of its own.
			} else if r == nil {
				r = startKeep(t)
			}
			before := r.text()
			_, refusal := r.try(method, args)
			after := r.text()
			if _, err := document.Parse("the scene", []byte(after)); err != nil || refusal != "" && after != before || strings.Contains(refusal, "panic: ") {
				t.Fatalf("%s gives %q, %v, and the scene\n%s", line, refusal, err, after)
			}
		}
		if r != nil {
			r.changes(keep, r.text())
		}
	})
}
