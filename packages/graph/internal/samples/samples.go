// Package samples holds graphs for tests. Each folder under it is what weft gen makes of one of them.
package samples

import "embed"

// Files holds the graphs, and what they need.
//
//go:embed *.json
var Files embed.FS
