//go:build race

package render3d_test

const racing = true
