// Package gpu is a small, checked interface to WebGPU.
//
// [Open] returns a [Device], which makes buffers, textures and pipelines. A frame is
// [Device.Begin], some passes, and [Encoder.Submit]; it allocates nothing.
//
// Calls that create or read something return their error. Calls that write or record have no
// result: their first error is kept, and the next Submit returns it. A device stays usable after
// any error but [ErrDeviceLost].
//
// One goroutine at a time may use a device and the objects made from it. Separate devices are
// independent. Objects live until their Release, or the device's Close.
package gpu
