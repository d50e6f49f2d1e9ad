//go:build race

package parallax_test

const racing = true
