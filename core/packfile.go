package core

import "github.com/weft-engine/weft/core/assets/pack"

// mountPack keeps the file open until the app closes.
func (c *content) mountPack(path string) error {
	p, err := pack.Open(path)
	if err != nil {
		return err
	}
	c.library.Mount(p)
	// Closers run from the last, and this one must follow the end of the loads.
	c.app.closers = append([]func(){func() { _ = p.Close() }}, c.app.closers...)
	return nil
}
