package network

import (
	"errors"
	"time"
)

// A Conn is a place in a room.
type Conn struct{ code string }

// Dial joins a room.
func Dial(a Address, as Role) *Conn { return &Conn{} }

func (c *Conn) Send(to Member, data []byte) {}
func (c *Conn) Receive() (Message, bool)    { return Message{}, false }
func (c *Conn) Wait(most time.Duration)     {}
func (c *Conn) Backlog() int                { return 0 }
func (c *Conn) Kick(m Member, why string)   {}
func (c *Conn) Self() Member                { return 0 }
func (c *Conn) State() State                { return Failed }
func (c *Conn) Ping() time.Duration         { return 0 }
func (c *Conn) Err() error                  { return errors.ErrUnsupported }
func (c *Conn) Close()                      {}
func (c *Conn) leave()                      {}
