//go:build race

package profiler_test

const racing = true
