package localized

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/locale"
	"github.com/weft-engine/weft/packages/text"
)

type messages struct {
	Entity   []archetypes.Entity
	Message  []locale.Text `weft:"read"`
	Text     []text.Text   `weft:"read"`
	Reworded archetypes.Changes[locale.Text]
	Restyled archetypes.Changes[text.Text]
}

type translator struct {
	revision uint64
	// seen holds the entities that have been given substitutes, each with the last sweep that found it.
	seen   map[archetypes.Entity]uint64
	sweeps uint64
	words  []byte
	args   []locale.Arg
}

func (t *translator) translate(q *archetypes.Query[messages], strings *locale.Strings, substitutes *text.Substitutes) {
	all, count := strings.Revision() != t.revision, 0
	t.revision = strings.Revision()
	for table := range q.Tables() {
		count += len(table.Entity)
		for chunk := 0; chunk*archetypes.ChunkRows < len(table.Entity); chunk++ {
			if !all && !table.Reworded.In(chunk) && !table.Restyled.In(chunk) {
				continue
			}
			for row := chunk * archetypes.ChunkRows; row < min((chunk+1)*archetypes.ChunkRows, len(table.Entity)); row++ {
				e, message := table.Entity[row], table.Message[row]
				t.words = strings.Append(t.words[:0], message.Key, t.arguments(message.Args, table.Text[row].Markup)...)
				if old, ok := substitutes.Get(e); !ok || old != string(t.words) {
					substitutes.Set(e, string(t.words))
				}
				t.seen[e] = t.sweeps
			}
		}
	}
	if len(t.seen) > count {
		t.sweep(q, substitutes)
	}
}

// arguments keeps what players have typed from being read as markup.
func (t *translator) arguments(args []locale.Arg, markup bool) []locale.Arg {
	if !markup {
		return args
	}
	t.args = append(t.args[:0], args...)
	for i := range t.args {
		if arg := &t.args[i]; arg.Kind != locale.KeyArg {
			arg.Text = text.Escape(arg.Text)
		}
	}
	return t.args
}

// sweep forgets the entities that have gone, or lost a component.
func (t *translator) sweep(q *archetypes.Query[messages], substitutes *text.Substitutes) {
	t.sweeps++
	for table := range q.Tables() {
		for _, e := range table.Entity {
			t.seen[e] = t.sweeps
		}
	}
	for e, sweep := range t.seen {
		if sweep != t.sweeps {
			delete(t.seen, e)
			substitutes.Clear(e)
		}
	}
}
