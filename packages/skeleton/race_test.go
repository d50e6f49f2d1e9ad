//go:build race

package skeleton_test

const racing = true
