//go:build race

package shapes_test

const racing = true
