// Package desktop asks the operating system the questions that wgpu-native answers by aborting
// the process: whether a window still exists, and whether a driver can draw to it.
package desktop
