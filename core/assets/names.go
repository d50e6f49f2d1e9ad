package assets

import (
	"strconv"
	"strings"
)

// unnamed starts the text of a handle whose name was never seen.
const unnamed = "asset#"

// unfiled returns the handle for a name that needs no file. It takes the mutex.
func (s *store) unfiled(k *kind, name string, side int) (key uint64, ok bool) {
	if digits, numbered := strings.CutPrefix(name, unnamed); numbered {
		if key, err := strconv.ParseUint(digits, 16, 64); err == nil && key != 0 {
			return key, true
		}
	}
	key = keyOf(name)
	return key, s.addedName(ref{k, key}, side) != ""
}

// keyFor returns the handle for a name, whether or not there is such an asset. It takes the mutex.
func (s *store) keyFor(k *kind, name string, side int) uint64 {
	if name == "" {
		return 0
	} else if key, known := s.unfiled(k, name, side); known {
		return key
	}
	return s.catalog.keyAt(name)
}

// textFor returns what files hold for a handle. It takes the mutex.
func (s *store) textFor(r ref, side int) string {
	if r.key == 0 {
		return ""
	} else if name := s.addedName(r, side); name != "" {
		return name
	} else if _, name := s.catalog.fileOf(r.key); name != "" {
		return name
	}
	return unnamed + strconv.FormatUint(r.key, 16)
}
