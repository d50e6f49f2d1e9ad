// Where the bricks lie, and what each row looks like.
const colors = ["#ff4fa8", "#ff7a50", "#ffd84a", "#5cf0a0", "#38d8ff", "#a488ff"];

exports.color = (row) => colors[row % colors.length];

exports.place = (row, column, columns) => ({ x: (column - (columns - 1) / 2) * 78, y: -row * 36 });
