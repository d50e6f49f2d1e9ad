package assets

import "reflect"

// A Probe lets a check look into other assets, apart from the game's own. It loads each once, and is for one goroutine.
type Probe struct {
	store  *store
	loaded map[ref]any
}

func newProbe(s *store) *Probe { return &Probe{s, map[ref]any{}} }

// Peek returns an asset, which must not be changed, and its path. The asset is nil if the probe is, and if it is none or cannot
// be loaded, which the check of its own file reports.
func Peek[T any](p *Probe, h Handle[T]) (asset *T, path string) {
	if p == nil || h == 0 {
		return nil, ""
	}
	r := ref{p.store.byType[reflect.TypeFor[T]()], uint64(h)}
	if r.kind == nil {
		return nil, ""
	}
	value, tried := p.loaded[r]
	if !tried {
		if p.store.addedName(r, simulating) != "" {
			value = p.store.known(r, simulating).value
		} else if f, _ := p.store.catalog.fileOf(r.key); f.Path != "" {
			value = p.store.read(r.kind, f, f.problem, evidence{}).load.value
		}
		p.loaded[r] = value
	}
	asset, _ = value.(*T)
	return asset, p.store.textFor(r, simulating)
}
