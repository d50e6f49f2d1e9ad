//go:build !race

package cloth_test

const racing = false
