//go:build race

package diagnostics_test

const racing = true
