// Animates the dice, unless the device asks for less motion or the child has calmer pages.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function animate(element, frames, duration) {
  const isCalm = stillness.matches || "calm" in document.documentElement.dataset;
  if (!isCalm) element.animate(frames, { duration, easing: "ease-out" });
}

export function slide(die, from) {
  const to = die.getBoundingClientRect();
  if (from.left === to.left && from.top === to.top) return;
  animate(die, { translate: [`${from.left - to.left}px ${from.top - to.top}px`, "0 0"] }, 160);
}

// Each die spins its own way, bounces once, and lands in its own time.
export function tumble(die) {
  const way = Math.random() < 0.5 ? -1 : 1;
  const pose = (across, up, turn, size) =>
    `translate(${across * way}%, ${-up}%) rotate(${turn * way}deg) scale(${size})`;
  const transform = [
    pose(-50, 60, -480, 0.3),
    pose(-15, -10, -150, 1),
    pose(6, 22, 25, 1.1),
    pose(0, 0, -8, 1),
    pose(0, 0, 0, 1),
  ];
  animate(die, { transform }, 520 + Math.random() * 260);
}

export const shake = (element) =>
  animate(element, { rotate: ["-9deg", "9deg", "-5deg", "0deg"] }, 260);
