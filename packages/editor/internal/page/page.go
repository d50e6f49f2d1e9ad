// Package page holds the editor's web page: plain ES modules, served as they are written.
package page

import (
	"embed"
	"io/fs"
)

//go:embed static
var files embed.FS

// Files returns the page, whose index.html has {{base}} for the path that the other files are under.
func Files() fs.FS {
	static, _ := fs.Sub(files, "static") // The name is a valid one.
	return static
}
