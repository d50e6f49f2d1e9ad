//go:build !(cgo && (darwin || linux || windows) && !android && !ios)

package window_test

import (
	"strings"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/window"
)

func TestSaysWhyThereIsNoWindow(t *testing.T) {
	app, err := core.New(nil, window.Package{})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	if err := app.Run(); err == nil || !strings.HasPrefix(err.Error(), "no window: ") || !strings.Contains(err.Error(), "--headless") {
		t.Errorf("the error is %v", err)
	}
}
