-- The main.lua of a game that draws the scenes of scenes.lua, each on a clear canvas, and prints their pixels.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

local function show(name, width, height, draw)
  local canvas = love.graphics.newCanvas(width, height)
  canvas:renderTo(draw)
  local hex = love.data.encode("string", "hex", canvas:newImageData():getString())
  print(("drawn %s %d %d %s"):format(love.data.encode("string", "hex", name), width, height, hex))
end

function love.load()
  require("scenes")(show)
  love.event.quit()
end
