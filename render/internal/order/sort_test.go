package order_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/weft-engine/weft/render/internal/order"
)

// BenchmarkEveryItemMoves is the queue's share of a frame of y-sorted sprites.
func BenchmarkEveryItemMoves(b *testing.B) {
	const n = 100_000
	var q order.Queue
	list := q.NewList()
	list.Grow(n)
	keys := make([]uint64, n+1000)
	for i := range keys {
		bits := math.Float32bits(rand.Float32()*720 - 360)
		keys[i] = uint64(bits ^ (uint32(int32(bits)>>31) | 1<<31))
	}
	for frame := 0; b.Loop(); frame++ {
		for i, key := range keys[frame%1000:][:n] {
			list.Show(i, order.Place{Key: key, Tie: uint32(i)}, 0)
		}
		q.Update()
	}
}

// BenchmarkSomeItemsMove has walkers among things that stand still, in two states.
func BenchmarkSomeItemsMove(b *testing.B) {
	const n = 100_000
	for _, moving := range []int{200, n / 2} {
		b.Run(strconv.Itoa(moving), func(b *testing.B) {
			var q order.Queue
			list := q.NewList()
			list.Grow(n)
			for shown := n; b.Loop(); shown = moving {
				for i := range shown {
					list.Show(i, order.Place{Key: uint64(rand.Uint32()), Tie: uint32(i)}, uint32(i%1000/999))
				}
				q.Update()
			}
		})
	}
}
