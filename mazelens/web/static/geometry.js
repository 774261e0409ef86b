// Points are [x, y] in the picture's pixels, and a path is a list of them.

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const angle = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);
export const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
export const toward = ([x, y], heading, reach) => [
  x + reach * Math.cos(heading),
  y + reach * Math.sin(heading),
];
export const lengthOf = (path) =>
  path.reduce((sum, point, i) => sum + (i && distance(path[i - 1], point)), 0);
export const isWithin = (point, [low, high]) =>
  point.every((value, axis) => value >= low[axis] && value <= high[axis]);
export const pathData = (path) => `M${path[0]}L${path.join(" ")}`;

/** The item of least cost, or undefined if there are none. */
export function least(items, cost) {
  const costs = items.map(cost);
  return items[costs.reduce((best, each, i) => (each < costs[best] ? i : best), 0)];
}

/** The beginning of a path, up to a length. */
export function beginning(path, length) {
  for (let i = 1; i < path.length; i++) {
    const leg = distance(path[i - 1], path[i]);
    if (leg > length) return [...path.slice(0, i), between(path[i - 1], path[i], length / leg)];
    length -= leg;
  }
  return path;
}
