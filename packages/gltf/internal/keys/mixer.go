package keys

import "slices"

// A Mixer adds up clips into one pose. It keeps only memory from one pose to the next.
type Mixer struct {
	targets      []Target
	sums, sample []float32
	// shares holds what each target has been given, plus 1; so it is zero for one that no clip has named.
	shares []float32
	moved  []int
}

// Begin starts a pose for a file's targets.
func (m *Mixer) Begin(targets []Target) {
	for _, i := range m.moved {
		m.shares[i] = 0
	}
	m.targets, m.moved = targets, m.moved[:0]
	if n := len(targets); n > 0 {
		m.shares, m.sums = atLeast(m.shares, n), atLeast(m.sums, targets[n-1].Offset+len(targets[n-1].Rest))
	}
}

func atLeast(s []float32, n int) []float32 {
	if len(s) < n {
		return slices.Grow(s, n-len(s))[:n]
	}
	return s
}

// Add gives a clip, at some seconds from its start, a share of the pose. The shares must not come to more than 1.
// With a share of zero, its targets go back to rest unless another clip moves them.
func (m *Mixer) Add(c *Clip, seconds, share float32) {
	var times *float32
	var at place
	for i := range c.Channels {
		channel := &c.Channels[i]
		if &channel.Times[0] != times {
			times, at = &channel.Times[0], locate(channel.Times, seconds)
		}
		target := &m.targets[channel.Target]
		sum, turns := m.sum(target), target.Path == Rotation
		if m.shares[channel.Target] == 0 {
			m.moved = append(m.moved, channel.Target)
			if share == 1 {
				m.shares[channel.Target] = whole
				channel.sample(sum, &at, turns)
				continue
			}
			m.shares[channel.Target] = 1
			clear(sum)
		}
		if share > 0 {
			m.sample = atLeast(m.sample, len(sum))
			channel.sample(m.sample[:len(sum)], &at, turns)
			add(sum, m.sample, share, turns)
			m.shares[channel.Target] += share
		}
	}
}

// whole marks a target that one clip has to itself.
const whole = 4

func (m *Mixer) sum(t *Target) []float32 { return m.sums[t.Offset:][:len(t.Rest)] }

func add(sum, value []float32, share float32, turns bool) {
	if turns && float32(sum[0]*value[0])+float32(sum[1]*value[1])+float32(sum[2]*value[2])+float32(sum[3]*value[3]) < 0 {
		share = -share
	}
	for i := range sum {
		sum[i] += float32(value[i] * share)
	}
}

// Pose yields, once, each target that a clip has named, with its value. What the clips' shares leave over goes to its rest.
func (m *Mixer) Pose(yield func(*Target, []float32) bool) {
	for _, i := range m.moved {
		target := &m.targets[i]
		sum, turns := m.sum(target), target.Path == Rotation
		if m.shares[i] < whole {
			if add(sum, target.Rest, max(2-m.shares[i], 0), turns); turns {
				setQuat(sum, Quat(sum).Normalize())
			}
		}
		if !yield(target, sum) {
			return
		}
	}
}
