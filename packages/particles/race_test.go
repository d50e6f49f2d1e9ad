//go:build race

package particles_test

const racing = true
