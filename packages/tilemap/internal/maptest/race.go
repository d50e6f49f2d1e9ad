//go:build race

package maptest

const racing = true
