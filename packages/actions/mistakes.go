package actions

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/weft-engine/weft/archetypes"
)

// maxMistakes bounds what is remembered, should a game make up names without end.
const maxMistakes = 100

// A mistake is a name that is not declared.
type mistake struct {
	who, name string
	context   bool
}

// mistakes collects them from any goroutine, each once.
type mistakes struct {
	sync.Mutex
	all      []mistake
	reported int
}

func (m *mistakes) note(made mistake) {
	m.Lock()
	defer m.Unlock()
	if len(m.all) < maxMistakes && !slices.Contains(m.all, made) {
		m.all = append(m.all, made)
	}
}

func (c *controls) report(w *archetypes.World) error {
	for _, s := range c.switches.Switched {
		if c.catalog.context(s.Context) == nil {
			c.mistakes.note(mistake{who: "actions.Contexts", name: s.Context, context: true})
		}
	}
	for _, m := range c.mistakes.all[c.mistakes.reported:] {
		if m.context {
			w.Report(fmt.Errorf("%s: %w", m.who, c.catalog.noContext(m.name)))
		} else {
			w.Report(fmt.Errorf("%s: %w", m.who, c.catalog.noAction(m.name)))
		}
	}
	c.mistakes.reported = len(c.mistakes.all)
	return nil
}

// checkSaved notes the player's bindings that bind nothing. They stay in the file, since another version of the game may know them.
func (c *controls) checkSaved(file string) {
	for _, key := range slices.Sorted(maps.Keys(c.saved.Buttons)) {
		a := c.catalog.actions[key[strings.IndexByte(key, ':')+1:]]
		if a == nil || !slices.Contains(a.keys[:], key) {
			c.mistakes.note(mistake{who: file + ": actions.Bindings", name: key})
		}
	}
}
