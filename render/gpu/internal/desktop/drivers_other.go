//go:build darwin || windows

package desktop

// QuietDrivers does nothing: these systems' drivers are quiet.
func QuietDrivers() {}

// MayHaveGPU reports false if the machine is known to have no graphics hardware.
func MayHaveGPU() bool { return true }

// CheckVulkan returns nil: these systems have one kind of window, which every driver supports.
func CheckVulkan(bool) error { return nil }

// CheckGL returns nil: these systems have one display server.
func CheckGL(bool, uintptr) error { return nil }
