package desktop

// Window stands for a CAMetalLayer.
type Window struct{}

// Watch starts watching a layer.
func Watch(_, _ uintptr) (*Window, error) { return &Window{}, nil }

// Exists reports true: a surface retains its layer, which so outlives its window.
func (*Window) Exists() bool { return true }
