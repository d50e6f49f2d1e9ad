//go:build race

package rebind_test

const raced = true
