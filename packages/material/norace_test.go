//go:build !race

package material_test

const racing = false
