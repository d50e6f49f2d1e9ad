//go:build !js || weftpack

package ondisk

import (
	"io/fs"

	"github.com/weft-engine/weft/core/assets/pack"
)

// Open returns the files of a pack, and the function that closes it.
func Open(path string) (fs.FS, func(), error) {
	p, err := pack.Open(path)
	if err != nil {
		return nil, nil, err
	}
	return p, func() { _ = p.Close() }, nil
}
