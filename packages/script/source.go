package script

import (
	"bytes"
	"fmt"

	"github.com/weft-engine/weft/core/document"
	"github.com/zeebo/xxh3"
)

// MaxSourceBytes is the size of the largest script or module.
const MaxSourceBytes = 4 << 20

// Text returns a script's file as UTF-8 with plain line endings, however an editor has saved it.
func Text(path string, data []byte) (string, error) {
	if len(data) > MaxSourceBytes {
		return "", fmt.Errorf("%s has %d bytes, and a script's limit is %d", path, len(data), MaxSourceBytes)
	}
	text, err := document.Decode(path, data)
	if err != nil {
		return "", err
	}
	return string(bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))), nil
}

// Digest returns a Manifest.Digest, for the results of [Text] for a script and its modules.
func Digest(texts ...string) (digest uint64) {
	for _, text := range texts {
		digest = xxh3.HashStringSeed(text, digest)
	}
	return digest
}
