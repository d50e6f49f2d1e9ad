//go:build race

package network_test

const racing = true
