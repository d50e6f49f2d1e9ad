//go:build race

package mesh_test

const racing = true
