package network

// Role returns what the connection was dialled as.
func (c *Conn) Role() Role { return c.role }
