package team

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

func TestEachItemIsDoneOnceWhoeverComes(t *testing.T) {
	var team Team
	for round := range 120 {
		size, arrival := []int{1, 2, 3, 5, MaxSize + 4}[round%5], round/5%4
		var helpers sync.WaitGroup
		help := func() {
			for member := 1; member < team.Size(); member++ {
				helpers.Go(func() { team.Do(member) })
			}
		}
		team.Prepare(size, func() {
			for loop := range 30 {
				if loop == 0 && arrival == 0 || loop == 15 && arrival == 1 {
					help()
				}
				n, grain := loop*loop*(round%7), 1+loop%9
				counts := make([]int, n)
				var ranges [MaxParts][2]int
				parts := team.Loop(n, grain, func(part, from, to int) {
					ranges[part] = [2]int{from, to}
					for i := from; i < to; i++ {
						counts[i]++
					}
				})
				end := 0
				for _, r := range ranges[:parts] {
					if r[0] != end || parts > 1 && r[1]-r[0] < grain {
						t.Errorf("%d items, by %d, are cut into %v", n, grain, ranges[:parts])
					}
					end = r[1]
				}
				for i, count := range counts {
					if count != 1 {
						t.Errorf("item %d of %d was done %d times", i, n, count)
					}
				}
			}
		})
		// In the last kind of arrival, no helper ever comes.
		if team.Do(0); arrival == 2 {
			help()
		}
		helpers.Wait()
	}
}

func TestPanicEndsEveryMember(t *testing.T) {
	for _, leaderFails := range []bool{false, true} {
		var team Team
		var entered, panics atomic.Int32
		// Each part waits for the other, so the two members have one each.
		team.Prepare(2, func() {
			team.Loop(2, 1, func(part, _, _ int) {
				for entered.Add(1); entered.Load() < 2; {
					runtime.Gosched()
				}
				if part == 0 == leaderFails {
					panic("failed")
				}
			})
		})
		var members sync.WaitGroup
		for member := range 2 {
			members.Go(func() {
				defer func() {
					if recover() != nil {
						panics.Add(1)
					}
				}()
				team.Do(member)
			})
		}
		// A helper's panic makes the leader panic too.
		if members.Wait(); leaderFails != (panics.Load() == 1) || panics.Load() == 0 {
			t.Errorf("with the leader failing (%v), %d members panicked", leaderFails, panics.Load())
		}
		var done atomic.Int32
		team.Prepare(2, func() { team.Loop(8, 1, func(_, from, to int) { done.Add(int32(to - from)) }) })
		if team.Do(0); done.Load() != 8 {
			t.Errorf("afterwards, %d of 8 items were done", done.Load())
		}
	}
}
