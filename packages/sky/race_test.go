//go:build race

package sky_test

const racing = true
