//go:build race

package cloth_test

const racing = true
