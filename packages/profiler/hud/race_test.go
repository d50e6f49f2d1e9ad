//go:build race

package hud_test

const racing = true
