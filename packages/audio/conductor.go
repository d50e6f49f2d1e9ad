package audio

import (
	"github.com/weft-engine/weft/core"
)

type conductor struct {
	voices int
	direct outbox
	device Device
	ledger struct{ repeat bool }
}

func (c *conductor) register(*core.Registrar) {}
