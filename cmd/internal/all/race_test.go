//go:build race

package all

const racing = true
