//go:build !race

package tilemap_test

const racing = false
