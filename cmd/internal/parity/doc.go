// Package parity tests that Go, Lua, JavaScript and behaviour graphs get the same from the registry.
// Its folder hunter is what weft gen makes of testdata/hunter.graph.json.
package parity
