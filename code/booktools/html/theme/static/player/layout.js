// Where a panel's axes and ticks go at a given size.

import { scaleLinear, scaleLog } from "../vendor/d3.js";

const CHARACTER = 7; // a generous width for one character of a tick label, in pixels
const FAR = 1e6; // browsers drop a path whose points are much further off than this
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

const createScale = (axis) => (axis.log ? scaleLog() : scaleLinear()).domain(axis.lim);
const getMaxLabelWidth = (ticks) =>
  CHARACTER * Math.max(0, ...ticks.map(([, text]) => text.length));

function formatPowerOfTen(power) {
  if (Math.abs(power) <= 3) return String(10 ** power);
  return `10${String(power)
    .replace("-", "⁻")
    .replace(/\d/g, (digit) => SUPERSCRIPTS[digit])}`;
}

/** About `count` ticks, each as [value, text]. */
export function computeTicks(axis, count) {
  const [low, high] = [Math.min(...axis.lim), Math.max(...axis.lim)];
  if (axis.ticks) return axis.ticks.filter(([at]) => at >= low && at <= high);
  const [first, last] = [Math.ceil(Math.log10(low)), Math.floor(Math.log10(high))];
  if (axis.log && last > first) {
    const stride = Math.ceil((last - first) / count);
    const length = Math.floor((last - first) / stride) + 1;
    const powers = Array.from({ length }, (_, i) => first + i * stride);
    return powers.map((power) => [10 ** power, formatPowerOfTen(power)]);
  }
  const scale = scaleLinear().domain(axis.lim);
  const whole = axis.whole && high - low >= 1;
  const size = Math.max(-low, high);
  // Four digits take no comma, since they may be a year.
  const style = size >= 1e7 || size < 1e-4 ? "~e" : size >= 1e4 ? ",f" : whole ? "d" : "f";
  const format = scale.tickFormat(count, style);
  return scale
    .ticks(count)
    .filter((at) => !whole || Number.isInteger(at))
    .map((at) => [at, format(at)]);
}

/** Fit `view` into a box, with margins that suit all the panel's `views`, so axes hold still. */
export function computeLayout(view, views, outerWidth, outerHeight) {
  const yCount = Math.max(3, Math.round(outerHeight / 65));
  const margin = { left: 2, right: 2, top: 2, bottom: 2 };
  let slanted = false;
  if (view.axes) {
    const labels = Math.max(...views.map(({ y }) => getMaxLabelWidth(computeTicks(y, yCount))));
    margin.left = labels + 10 + (views.some(({ y }) => y.label) ? 20 : 0);
    Object.assign(margin, { right: 12, top: 8, bottom: views.some(({ x }) => x.label) ? 42 : 24 });
    const names = view.x.ticks ?? [];
    slanted = getMaxLabelWidth(names) * names.length > outerWidth - margin.left - margin.right;
    if (slanted) margin.bottom += Math.min(0.65 * getMaxLabelWidth(names), outerHeight / 3);
  }
  const room = [outerWidth - margin.left - margin.right, outerHeight - margin.top - margin.bottom];
  let [width, height] = room.map((length) => Math.max(1, length));
  if (view.equal) {
    const [across, up] = [view.x.lim, view.y.lim].map(([a, b]) => Math.abs(b - a));
    const unit = Math.min(width / across, height / up);
    [width, height] = [unit * across, unit * up];
  }
  const scales = {
    x: createScale(view.x).range([0, width]),
    y: createScale(view.y).range([height, 0]),
  };
  // On a log axis, the zero at the foot of a bar is infinitely far off.
  const pixels = (name) => (value) => {
    const at = scales[name](view[name].log ? Math.max(value, 1e-300) : value);
    return Math.round(100 * Math.max(-FAR, Math.min(FAR, at))) / 100;
  };
  return {
    width,
    height,
    margin,
    scales,
    slanted,
    left: Math.round(margin.left + (room[0] - width) / 2),
    top: Math.round(margin.top + (room[1] - height) / 2),
    x: pixels("x"),
    y: pixels("y"),
    ticks: {
      x: computeTicks(view.x, Math.max(3, Math.round(width / 70))),
      y: computeTicks(view.y, yCount),
    },
  };
}
