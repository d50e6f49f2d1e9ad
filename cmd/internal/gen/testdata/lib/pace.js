/** @param {number} dt */
function stride(dt) { return dt * properties.speed; }

module.exports = { stride };
