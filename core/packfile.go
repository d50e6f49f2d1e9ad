package core

import (
	"github.com/weft-engine/weft/core/assets/pack/ondisk"
	"github.com/weft-engine/weft/core/internal/recording"
)

// mountPack keeps the file open until the app closes.
func (c *content) mountPack(path string) error {
	files, closePack, err := ondisk.Open(path)
	if err != nil {
		return err
	}
	c.library.Mount(files)
	// Closers run from the last, and this one must follow the end of the loads.
	c.app.closers = append([]func(){closePack}, c.app.closers...)
	return nil
}

// InspectRecording checks the contents of a file from --record, and describes them as a value for encoding/json.
func InspectRecording(data []byte) (any, error) {
	r, err := recording.NewReader(data)
	if err != nil {
		return nil, err
	}
	manifest := map[string]string{}
	for _, item := range r.Manifest {
		manifest[item.Name] = item.Fingerprint
	}
	return map[string]any{
		"ticks": r.Ticks, "tick_rate": r.TickRate, "seed": r.Seed, "manifest": manifest,
		"flags": append([]string{}, r.Args...), "inputs": append([]string{}, r.Inputs...),
	}, nil
}
