//go:build !race

package gltf_test

const racing = false
