//go:build weftserver

package window

// server leaves the app without a driver, which makes it headless.
const server = true
