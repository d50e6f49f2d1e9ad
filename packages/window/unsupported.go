//go:build !(cgo && (darwin || linux || windows) && !android && !ios) && !js

package window

import (
	"fmt"
	"runtime"
	"time"
)

func (driver) Drive(func(time.Duration) bool) error {
	switch runtime.GOOS {
	case "darwin", "linux", "windows":
		return fmt.Errorf("no window: this program was built without cgo; build it with CGO_ENABLED=1 and a C compiler, or %s", orHeadless)
	}
	return fmt.Errorf("no window: there is no back end for %s/%s; %s", runtime.GOOS, runtime.GOARCH, orHeadless)
}
