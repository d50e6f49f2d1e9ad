//go:build !race

package localized_test

const racing = false
