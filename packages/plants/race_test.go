//go:build race

package plants_test

const racing = true
