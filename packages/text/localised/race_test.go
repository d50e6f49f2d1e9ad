//go:build race

package localised_test

const racing = true
