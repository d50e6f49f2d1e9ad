package core

import "github.com/weft-engine/weft/core/internal/ondisk"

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
