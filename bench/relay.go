package bench

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/weft-engine/weft/packages/network"
)

// The load on the relay. Every message goes to all four members of its room, the sender too.
const (
	relayRooms, relayRoomSize = 250, 4
	relayPeriod               = time.Second / 20
	relayMessages             = 200
	relayMessageSize          = 64
)

// Relay runs weft-relay as a process of its own, and has 1,000 clients on loopback each send it 20 messages a second for
// ten seconds. It fails if one is lost, repeated or out of order. Latency is from Send in one client to Receive in another.
// The clients share the machine with the relay: late-p99-ms is how late they woke to send, and so how much of it may be their own.
func Relay(b *testing.B) {
	if runtime.GOOS != "linux" {
		b.Skip("a process's peak memory is read from /proc")
	}
	program := filepath.Join(b.TempDir(), "weft-relay")
	if out, err := exec.Command("go", "build", "-o", program, "github.com/weft-engine/weft/cmd/weft-relay").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	var latencies, delays []time.Duration
	var peak, busy float64
	rounds := 0
	for b.Loop() {
		process := exec.Command(program, "--listen", "127.0.0.1:0")
		// The relay is measured as it is shipped, whatever the benchmark's own garbage collector is set to.
		process.Env = append(os.Environ(), "GOGC=100")
		clients, resident := loadRelay(b, process)
		for _, c := range clients {
			latencies, delays = append(latencies, c.latencies...), append(delays, c.delays...)
		}
		peak = max(peak, resident)
		busy += (process.ProcessState.UserTime() + process.ProcessState.SystemTime()).Seconds()
		rounds++
	}
	slices.Sort(latencies)
	slices.Sort(delays)
	const clients = relayRooms * relayRoomSize
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(latencies[len(latencies)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(latencies[len(latencies)*99/100].Seconds()*1000, "p99-ms")
	b.ReportMetric(delays[len(delays)*99/100].Seconds()*1000, "late-p99-ms")
	b.ReportMetric(peak/clients/1000, "KB/client")
	b.ReportMetric(busy/float64(rounds)/(relayMessages*relayPeriod).Seconds(), "relay-cores")
	b.ReportMetric(float64(rounds*clients*relayMessages*(relayRoomSize-1)-len(latencies)), "lost")
}

// loadRelay starts a relay, loads it and stops it. It returns the clients, and the most bytes that the whole process ever had resident.
func loadRelay(b *testing.B, process *exec.Cmd) (clients []relayClient, resident float64) {
	out, err := process.StdoutPipe()
	must(b, err)
	must(b, process.Start())
	defer func() {
		must(b, process.Process.Signal(os.Interrupt))
		must(b, process.Wait())
	}()
	line, err := bufio.NewReader(out).ReadString('\n')
	must(b, err)
	_, address, _ := strings.Cut(line, "ws://")
	url := "ws://" + strings.TrimSpace(address)

	clients = make([]relayClient, relayRooms*relayRoomSize)
	var joined, finished sync.WaitGroup
	var began time.Time
	begin := make(chan struct{})
	joined.Add(len(clients))
	for i := range clients {
		// Clients that joined at one instant would all ping at one instant, every second.
		time.Sleep(time.Second / time.Duration(len(clients)))
		c := &clients[i]
		c.Conn = network.Dial(network.Address{Relay: url, Room: fmt.Sprint("load", i/relayRoomSize)}, network.Peer)
		defer c.Close()
		finished.Go(func() {
			c.err = c.gather()
			joined.Done()
			// Players' frames are not in step.
			if <-begin; c.err == nil {
				c.err = c.play(began, rand.N(relayPeriod))
			}
		})
	}
	joined.Wait()
	runtime.GC()
	began = time.Now()
	close(begin)
	finished.Wait()
	for i, c := range clients {
		must(b, c.err)
		if !slices.Equal(c.order, clients[i-i%relayRoomSize].order) {
			b.Fatalf("the members of room %d heard it in different orders", i/relayRoomSize)
		}
	}

	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Process.Pid))
	must(b, err)
	_, after, found := strings.Cut(string(status), "VmHWM:")
	if !found {
		// Some sandboxes keep no peak. Every client is still connected.
		_, after, _ = strings.Cut(string(status), "VmRSS:")
	}
	_, err = fmt.Sscan(after, &resident)
	must(b, err)
	return clients, resident * 1024
}

type relayClient struct {
	*network.Conn
	latencies, delays []time.Duration
	// order lists who each message was from.
	order []network.Member
	err   error
}

// gather waits for the room to fill.
func (c *relayClient) gather() error {
	c.latencies = make([]time.Duration, 0, relayMessages*(relayRoomSize-1))
	c.delays, c.order = make([]time.Duration, 0, relayMessages), make([]network.Member, 0, relayMessages*relayRoomSize)
	for members, start := 0, time.Now(); members < relayRoomSize; {
		if _, ok := c.Receive(); ok {
			members++
		} else if c.Wait(time.Second); c.Err() != nil || time.Since(start) > 30*time.Second {
			return fmt.Errorf("the room did not fill: %w", c.Err())
		}
	}
	return nil
}

// play sends on time, however late the answers are, and stamps each message with when it was sent.
func (c *relayClient) play(began time.Time, phase time.Duration) error {
	var message [relayMessageSize]byte
	var heard [relayRoomSize + 1]uint32
	for sent, received := 0, 0; received < relayMessages*relayRoomSize; {
		now, due := time.Since(began), phase+time.Duration(sent)*relayPeriod
		if sent < relayMessages && now >= due {
			binary.LittleEndian.PutUint32(message[:], uint32(sent))
			binary.LittleEndian.PutUint64(message[4:], uint64(now))
			c.Send(network.Everyone, message[:])
			c.delays = append(c.delays, now-due)
			sent++
			continue
		}
		m, ok := c.Receive()
		switch {
		case !ok && now > 4*relayMessages*relayPeriod:
			return fmt.Errorf("only %d messages came: %w", received, c.Err())
		case !ok && sent < relayMessages:
			c.Wait(due - now)
		case !ok:
			c.Wait(time.Second)
		case m.Kind != network.Data || binary.LittleEndian.Uint32(m.Data) != heard[m.From]:
			return fmt.Errorf("in place of message %d of member %d came %v %x", heard[m.From], m.From, m.Kind, m.Data)
		default:
			heard[m.From]++
			c.order = append(c.order, m.From)
			received++
			if m.From != c.Self() {
				c.latencies = append(c.latencies, time.Since(began)-time.Duration(binary.LittleEndian.Uint64(m.Data[4:])))
			}
		}
	}
	return nil
}
