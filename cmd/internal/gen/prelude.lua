--- An entity's number.
---@alias weft.Entity number

---@class weft.Spec
---@field type? "any"|"boolean"|"number"|"string"|"entity"|"list"|"table"
---@field default? any
---@field min? number
---@field max? number
---@field doc? string

--- The running entity's properties, which the script declares.
---@type table<string, any>
properties = {}

--- The running entity's state, which the script declares.
---@type table<string, any>
state = {}

--- Handlers of the events that concern this entity, or nobody.
---@type weft.On
on = {}

--- Handlers of events, whomever they concern.
---@type weft.On
onAny = {}

--- The functions that flow.after and flow.on can name.
---@type table<string, fun(entity: weft.Entity, data: any, event: any)>
steps = {}
