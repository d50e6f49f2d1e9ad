//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios

package gpu

import "github.com/weft-engine/weft/render/gpu/internal/wgpu"

// Lose does to the device what a driver reset would.
func (d *Device) Lose() {
	n := d.driver.(*native)
	n.Call(wgpu.DeviceDestroy, n.device)
}

// Idle asks the library, without waiting, whether every submission has finished.
func (d *Device) Idle() bool {
	n := d.driver.(*native)
	return byte(n.Call(wgpu.DevicePoll, n.device, 0, 0)) != 0
}

// SkipTimings counts submissions as timed without making them.
func (d *Device) SkipTimings(count int) { d.driver.(*native).timer.count += count }

// Flushes returns the number of submissions that the library has seen.
func (d *Device) Flushes() uint64 { return d.driver.(*native).submitted }

// RebuildSurface does what Acquire does when the driver says that the surface is lost.
func (d *Device) RebuildSurface() error { return d.driver.(*native).rebuildSurface() }
