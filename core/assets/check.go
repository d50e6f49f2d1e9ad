package assets

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Check verifies every file that a loader's patterns match, and returns what is wrong, in the order of the paths and each
// problem once, and then what is wrong with the folders. Those that stop nothing are of type [Warning].
// Unless it is nil, progress is called after each file.
func (l *Library) Check(progress func(done, total int)) []error {
	files, err := l.Files()
	found := make([][]error, len(files))
	var next atomic.Int64
	var workers sync.WaitGroup
	var counting sync.Mutex
	done := 0
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(files); i = int(next.Add(1)) - 1 {
				found[i] = l.check(files[i])
				counting.Lock()
				if done++; progress != nil {
					progress(done, len(files))
				}
				counting.Unlock()
			}
		})
	}
	workers.Wait()
	holders := map[ID]string{}
	for i, f := range files {
		if other, taken := holders[f.ID]; taken && f.Pinned {
			found[i] = append(found[i], Warning{fmt.Errorf("%s: it has the same UUID as %s; delete the %s file of the copy", f.Path, other, MetaSuffix)})
		} else if f.Pinned {
			holders[f.ID] = f.Path
		}
	}
	l.store.catalog.mutex.Lock()
	found = append(found, l.store.catalog.oddities, []error{err})
	l.store.catalog.mutex.Unlock()
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(found...), func(problem error) bool {
		repeated := problem == nil || seen[problem.Error()]
		if !repeated {
			seen[problem.Error()] = true
		}
		return repeated
	})
}

func (l *Library) check(f File) []error {
	if f.problem != nil {
		return []error{f.problem}
	}
	// Reading a pack's files checks them, whatever they are.
	if _, packed := f.source.FS.(identifier); !packed && l.store.kindOf(f) == nil {
		return nil
	}
	x, err := l.Verify(f.Path)
	if several, ok := err.(interface{ Unwrap() []error }); ok { // Only a list at the top is taken apart.
		return several.Unwrap()
	} else if err != nil {
		return []error{err}
	}
	return x.Warnings
}

// IsWarning reports whether a problem stopped nothing.
func IsWarning(problem error) bool {
	_, is := errors.AsType[Warning](problem)
	return is
}
