package replication

import "errors"

func (h *hub) listen() error {
	return errors.New("--listen: a browser cannot listen; give --server or --host, with --relay and --room")
}
