package schema

import (
	"fmt"
	"strings"
)

// Suggest returns the end of an error message, `; did you mean "x"?`, for the known name that is nearest to a
// mistaken one, or "" if none is near.
func Suggest(mistaken string, known []string) string {
	const longest = 100
	if len(mistaken) > longest {
		return ""
	}
	best, fewest := "", max(1, len(mistaken)/3)+1
	for _, name := range known {
		if n := edits(strings.ToLower(mistaken), strings.ToLower(name)); n < fewest {
			best, fewest = name, n
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// edits counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func edits(a, b string) int {
	var rows [3][]int
	for i := range len(a) + 1 {
		row := make([]int, len(b)+1)
		rows = [3][]int{row, rows[0], rows[1]}
		for j := range row {
			if i == 0 || j == 0 {
				row[j] = i + j
				continue
			}
			row[j] = min(row[j-1], rows[1][j], rows[1][j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = min(row[j], rows[1][j-1])
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], rows[2][j-2]+1)
			}
		}
	}
	return rows[0][len(b)]
}
