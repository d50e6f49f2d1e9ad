//go:build race

package locale_test

const racing = true
