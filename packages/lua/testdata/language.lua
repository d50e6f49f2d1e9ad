-- Each check has the result that Lua 5.1's manual gives.
local count = 0
local function pack(...) return { n = select("#", ...), ... } end
local function is(want, ...)
  local got = pack(...)
  for i = 1, got.n do got[i] = tostring(got[i]) end
  local text = table.concat(got, ",")
  count = count + 1
  if text ~= want then log(select(2, pcall(error, "got " .. text .. ", want " .. want))) end
end
local function fails(part, f, ...)
  local ok, why = pcall(f, ...)
  is(part, not ok and tostring(why):find(part, 1, true) and part or why)
end

local function assignments()
  local a, b = 1, 2
  a, b = b, a
  is("2,1", a, b)
  local t, i = { 1, 2 }, 1
  i, t[i] = 2, "x"
  t[1], t[2] = t[2], t[1]
  is("2,2,x", i, t[1], t[2])
  a, b = (function() return 7 end)()
  is("7,nil", a, b)
  local function last(x)
    local keep = "kept"
    x = math.max(1, x, 3)
    x = x .. "!"
    x = false or tostring(x)
    return x, keep
  end
  is("5!,kept", last(5))
  local tostring = function(v) return "<" .. tostring(v) .. ">" end
  is("<1>", tostring(1))
  local function down(n) return n == 0 and "done" or down(n - 1) end
  is("done", down(3))
  local object = { inner = {} }
  function object.inner:double(x) return self == object.inner, 2 * x end
  is("true,4", object.inner:double(2))
  local seen = {}
  local proxy = setmetatable({}, { __newindex = setmetatable({}, { __newindex = function(_, k, v) seen[k] = v end }) })
  proxy.k = 1
  is("nil,1", rawget(proxy, "k"), seen.k)
  fails("table index is nil", function() t[nil] = 1 end)
end

local function closures()
  local n = 0
  local function bump() n = n + 1 end
  pcall(error, "x")
  bump()
  is("1", n)
  local kept
  pcall(function() local v = "alive" kept = function() return v end error("x") end)
  is("alive", kept())
  local fs = {}
  for i = 1, 3 do
    if i > 0 then
      local j = i * 10
      fs[i] = function() return j end
      if i == 2 then break end
    end
  end
  local _a, _b, _c, _d, _e, _f, _g = 0, 0, 0, 0, 0, 0, 0
  is("10,20", fs[1](), fs[2]())
  local sum = 0
  for i = 1, 4 do
    if i % 2 == 0 then goto continue end
    sum = sum + (function() return i end)()
    ::continue::
  end
  is("4", sum)
  repeat local stop = (function() return true end)() until stop
  is("true,1,2", pcall(function(...) return ... end, 1, 2))
  is("false,handled 7", xpcall(function() error({ code = 7 }) end, function(e) return "handled " .. e.code end))
  is("false,plain", pcall(error, "plain", 0))
  fails("assertion failed!", assert, false)
end

local function tables()
  local function three() return 1, 2, 3 end
  is("4,2,1", #{ 0, three() }, #{ 0, (three()) }, #{ 0, k = three() })
  local t, order = { 10, 20, z = 1, a = 2, [0] = 3, m = 4 }, {}
  for k in next, t do order[#order + 1] = k end
  is("1 2 z a 0 m", table.concat(order, " "))
  for k in pairs(t) do t[k] = nil end
  is("nil", next(t))
  t = { 3, 1, 2 }
  table.sort(t)
  table.insert(t, 1, 0)
  table.insert(t, 4)
  is("0,1,2,3,4", unpack(t))
  is("4,0,nil,3", table.remove(t), table.remove(t, 1), table.remove({}), #t)
  table.sort(t, function(a, b) return a > b end)
  is("2-1,9", table.concat(t, "-", 2), table.maxn({ [9] = 1 }))
  is("b,c", select(-2, "a", "b", "c"))
  local mt = { __concat = function() return "joined" end, __pow = function() return "raised" end, __tostring = function() return "object" end }
  local object = setmetatable({}, mt)
  is("ajoined,raised,object,table,function", "a" .. "b" .. object, 2 ^ object, object, {}, three)
end

local function numbers()
  is("0.3,0.33333333333333,1e+20,inf,nan,4294967297", 0.1 + 0.2, 1 / 3, 1e20, 1e999, 0 / 0, 2 ^ 32 + 1)
  is("10,255,-4,2,0.25", 010, 0xff, -2 ^ 2, -1 % 3, 2 ^ -2)
  is("100,16,nil,nil,nil,35,5", tonumber("1e2"), tonumber(" 0x10 "), tonumber("nan"), tonumber("1_0"), tonumber(""), tonumber("z", 36), tonumber("101", 2))
  is("1,3,-1,180,-2,-0.5", math.min(3, 1, 2), math.max(3, 1), math.fmod(-4, 3), math.deg(math.pi), math.modf(-2.5))
end

local function strings()
  is("ell,lo,,HÉ,cba,aaa,", ("hello"):sub(2, -2), ("hello"):sub(-2), ("x"):sub(3), ("hÉ"):upper(), ("abc"):reverse(), ("a"):rep(3), ("a"):rep(-1))
  is("AB,97,98", string.char(65, 66), ("abc"):byte(1, 2))
  is("  3|3  |003|ff|1.50|0.1|1e+06|  a|%|x|true", ("%3d|%-3d|%03d|%x|%.2f|%g|%g|%3s|%%|%c|%s"):format(3, 3, 3.7, 255, 1.5, 0.1, 1e6, "a", 120, true))
  is('"a\\"b"', ("%q"):format('a"b'))
  is("3,4", ("hello"):find("l+"))
  is("2,2", ("a.b"):find(".", 1, true))
  is("nil", ("hello"):find("^l"))
  is("3,3", ("hello"):find("^l", 3))
  is("key,12", ("key = 12"):match("(%w+)%s*=%s*(%d+)"))
  is("trim me", ("  trim me "):match("^%s*(.-)%s*$"))
  is("(a(b))", ("x(a(b))y"):match("%b()"))
  is("2,3", ("abc"):match("()b()"))
  is("',hi", ([[say 'hi']]):match("(['\"])(.-)%1"))
  is("]-,THE", ("a]-b"):match("[]-]+"), ("aTHE THE"):match("%f[%a]%u+"))
  is("color,nil", ("color"):match("colou?r"), ("abc"):match("[^a-c]"))
  is("-a-b-,3", ("ab"):gsub("", "-"))
  is("b a %,1", ("a b"):gsub("(%w) (%w)", "%2 %1 %%"))
  is("1 $y,2", ("$x $y"):gsub("%$(%w)", { x = 1 }))
  is("Aba,1", ("aba"):gsub("a", string.upper, 1))
  is("xaa,1", ("aaa"):gsub("^a", "x"))
  local words = {}
  for k, v in ("a=1, b=2"):gmatch("(%w)=(%w)") do words[#words + 1] = v .. k end
  is("1a 2b", table.concat(words, " "))
  fails("a ] is missing", string.find, "a", "[a")
  fails("is not closed", string.find, "a", "(a")
  fails("ends too soon", string.find, "a", "a%")
  fails("no capture 2", string.gsub, "a", "a", "%2")
end

function start()
  assignments() closures() tables() numbers() strings()
  log(count > 50)
end
