// Turns drags into pans, and pinches into zooms.

type Point = { x: number; y: number };

/** `zoom` gets a number of doublings, and a point in pixels from the target's centre. */
export function trackPointers(
  target: HTMLElement,
  pan: (right: number, down: number) => void,
  zoom: (steps: number, right: number, down: number) => void,
): void {
  const pointers = new Map<number, Point>();
  /** The distance between two fingers that the current zoom level stands for. */
  let levelSpread = 0;
  const measure = () => {
    const [a = { x: 0, y: 0 }, b = a] = pointers.values();
    return { x: Math.round((a.x + b.x) / 2), y: Math.round((a.y + b.y) / 2), spread: Math.hypot(a.x - b.x, a.y - b.y) };
  };
  target.onpointerdown = ({ pointerId, x, y }) => {
    target.setPointerCapture(pointerId);
    pointers.set(pointerId, { x, y });
    levelSpread = measure().spread;
  };
  target.onpointerup = target.onpointercancel = ({ pointerId }) => {
    pointers.delete(pointerId);
    levelSpread = measure().spread;
  };
  target.onpointermove = ({ pointerId, x, y }) => {
    if (!pointers.has(pointerId)) return;
    const before = measure();
    pointers.set(pointerId, { x, y });
    const now = measure();
    pan(before.x - now.x, before.y - now.y);
    const steps = Math.round(Math.log2(now.spread / levelSpread));
    if (!Number.isFinite(steps) || steps === 0) return;
    const { left, top, width, height } = target.getBoundingClientRect();
    zoom(steps, now.x - left - width / 2, now.y - top - height / 2);
    levelSpread *= 2 ** steps;
  };
}
