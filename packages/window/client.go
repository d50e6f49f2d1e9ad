//go:build !weftserver

package window

const server = false
