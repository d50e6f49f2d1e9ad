//go:build race

package figure_test

const racing = true
