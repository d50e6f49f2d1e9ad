package assets

import (
	"cmp"
	"slices"
)

// Kind returns the name of the loader that tools give a file of [Library.Files] to, or nothing. It may read the file.
func (l *Library) Kind(f File) string {
	if k := l.store.kindOf(f); k != nil {
		return k.name
	}
	return ""
}

// An Added is an asset that has no file.
type Added struct {
	// Name stands where a path would, and Kind is the name of its loader.
	Name, Kind string
}

// Added lists the assets that Startup has given to [Of.Add], which a scene can name.
func (l *Library) Added() (all []Added) {
	l.store.mutex.RLock()
	defer l.store.mutex.RUnlock()
	for r, e := range l.store.entries {
		if e.added {
			all = append(all, Added{e.latest.path, r.kind.name})
		}
	}
	slices.SortFunc(all, func(a, b Added) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind)) })
	return all
}
