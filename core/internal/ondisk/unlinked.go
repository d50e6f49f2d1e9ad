//go:build js && !weftpack

package ondisk

import (
	"fmt"
	"io/fs"
)

// Open fails, since this build has no reader of packs.
func Open(path string) (fs.FS, func(), error) {
	return nil, nil, fmt.Errorf("%s: a js/wasm game reads a pack from a file only if it is built with -tags weftpack", path)
}
