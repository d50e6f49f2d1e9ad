//go:build !((darwin || linux || windows) && (amd64 || arm64) && !android && !ios && !weftserver) && !js

package gpu

import (
	"errors"
	"runtime"
)

func openDriver(Options) (driver, error) {
	return nil, errors.New("this build (" + runtime.GOOS + "/" + runtime.GOARCH + ") has no GPU back end")
}
