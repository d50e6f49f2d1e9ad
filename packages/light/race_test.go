//go:build race

package light_test

const racing = true
