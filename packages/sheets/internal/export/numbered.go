package export

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// Numbered finds the sequences among frames' names, such as "walk_1.png" and "walk_2.png", or "walk/01" and "walk/02".
// It returns the positions of each one's frames, in the order of their numbers. One frame alone is no sequence.
func Numbered(names []string) map[string][]int {
	numbers, found := make([]string, len(names)), map[string][]int{}
	for i, name := range names {
		if ending := path.Ext(name); strings.Trim(ending, ".0123456789") != "" {
			name = strings.TrimSuffix(name, ending)
		}
		name = strings.TrimSuffix(name, ")")
		stem := strings.TrimRight(name, "0123456789")
		if clip := strings.TrimRight(stem, " _-./#("); stem != name && clip != "" {
			numbers[i], found[clip] = strings.TrimLeft(name[len(stem):], "0"), append(found[clip], i)
		}
	}
	maps.DeleteFunc(found, func(_ string, frames []int) bool { return len(frames) < 2 })
	for _, frames := range found {
		slices.SortStableFunc(frames, func(a, b int) int {
			return cmp.Or(len(numbers[a])-len(numbers[b]), strings.Compare(numbers[a], numbers[b]))
		})
	}
	return found
}
