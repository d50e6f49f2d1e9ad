package scene

import (
	"strconv"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
)

// labels holds what a dump calls its entities.
type labels struct {
	entities []archetypes.Entity
	// names holds the names that identify one entity, and ids the numbers of others that are referred to or have kept one.
	// Until number is called, an id can be zero.
	names map[archetypes.Entity]string
	ids   map[archetypes.Entity]int64
}

func (h *host) newLabels() labels {
	l := labels{h.simulated(), map[archetypes.Entity]string{}, map[archetypes.Entity]int64{}}
	unlinked, anyKept := archetypes.NewReader[Unlinked](h.world), len(h.unlinked.values) > 0
	holders, taken := map[string]archetypes.Entity{}, map[int64]bool{0: true}
	for _, e := range l.entities {
		u, _ := unlinked.Get(e)
		if anyKept = anyKept || len(u.values) > 0; !taken[u.id] {
			l.ids[e], taken[u.id] = u.id, true
		}
		// Invalid UTF-8 is written as U+FFFD, which can make two names one.
		name := string([]rune(h.world.Label(e)))
		if _, shared := holders[name]; shared {
			e = 0
		}
		holders[name] = e
	}
	if !anyKept {
		clear(l.ids)
	}
	for name, e := range holders {
		if name != "" && e != 0 {
			l.names[e] = name
		}
	}
	return l
}

// number gives out ids in turn, so that adding an entity that nothing refers to changes no other's.
func (l *labels) number() {
	taken, next := map[int64]bool{0: true}, int64(0)
	for _, id := range l.ids {
		taken[id] = true
	}
	for _, e := range l.entities {
		if id, wanted := l.ids[e]; wanted && id == 0 {
			for taken[next] {
				next++
			}
			l.ids[e], taken[next] = next, true
		}
	}
}

func (l *labels) reference(to *schema.Writer, e archetypes.Entity) {
	if name, named := l.names[e]; named {
		to.Text(name)
	} else if among(l.entities, e) {
		id := l.ids[e]
		l.ids[e], to.Bytes = id, strconv.AppendInt(to.Bytes, id, 10)
	} else {
		to.Raw("null")
	}
}
