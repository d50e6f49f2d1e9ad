package render3d

import "slices"

// A cache holds GPU objects by what they were made from, for as long as they are used.
type cache[K comparable, V interface{ Release() }] []cached[K, V]

type cached[K, V any] struct {
	key   K
	value V
	// idle counts the frames since it was used.
	idle int
}

func (c *cache[K, V]) find(key K) (value V, ok bool) {
	for i := range *c {
		if kept := &(*c)[i]; kept.key == key {
			kept.idle = 0
			return kept.value, true
		}
	}
	return value, false
}

// age drops what has gone unused. It does so soon, since a window that is being resized leaves some each frame.
func (c *cache[K, V]) age() {
	const frames = 3
	for i := 0; i < len(*c); i++ {
		if (*c)[i].idle++; (*c)[i].idle > frames {
			(*c)[i].value.Release()
			*c = slices.Delete(*c, i, i+1)
			i--
		}
	}
}
