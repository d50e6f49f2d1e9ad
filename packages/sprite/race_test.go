//go:build race

package sprite_test

const racing = true
