package relay

import "time"

// A bucket meters something that is allowed in bursts. Whoever finds it not empty takes all that they need, and can leave it in debt.
type bucket struct {
	// rate is added each second, up to size.
	rate, size, level float64
	filled            time.Duration
}

func newBucket(rate, size float64, now time.Duration) bucket {
	return bucket{rate: rate, size: size, level: size, filled: now}
}

// wait returns how long it is until the bucket is out of debt.
func (b *bucket) wait(now time.Duration) time.Duration {
	if now > b.filled {
		b.level, b.filled = min(b.size, b.level+b.rate*(now-b.filled).Seconds()), now
	}
	if b.level > 0 {
		return 0
	}
	return time.Duration(-b.level/b.rate*float64(time.Second)) + 1
}

func (b *bucket) take(n int) { b.level -= float64(n) }
