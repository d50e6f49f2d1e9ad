//go:build !cgo && !windows && !darwin && !js

package speaker

import (
	"errors"
	"time"

	"github.com/gopxl/beep/v2"
)

type device struct{ latency time.Duration }

func (*device) Open(beep.Streamer) {}
func (*device) Close()             {}

func (*device) Playing() (bool, error) {
	return false, errors.New("this program was built with CGO_ENABLED=0, and the sound card needs cgo")
}
