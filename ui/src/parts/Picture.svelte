<!-- @component What a turtle drew. -->
<script lang="ts">
  import type { Drawing, Shape } from "../bridge/types";

  interface Props {
    drawing: Drawing;
    label: string;
    /** The frame takes this in too, so that two pictures can be compared by size. */
    beside?: Drawing | null;
  }

  const { drawing, label, beside = null }: Props = $props();
  const frame = $derived.by(() => {
    const points = [...drawing.shapes, ...(beside?.shapes ?? [])].flatMap(reach);
    const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => -y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const size = Math.max(right - left, bottom - top, 100) * 1.2;
    return { x: (left + right - size) / 2, y: (top + bottom - size) / 2, width: size, height: size };
  });

  function reach({ kind, points, size, text }: Shape): [number, number][] {
    const [x, y] = points[0] ?? [0, 0];
    if (kind === "text") return [...points, [x + size * text.length * 0.7, y + size]];
    return kind === "dot" ? [-size / 2, size / 2].map((radius) => [x + radius, y + radius]) : points;
  }

  /** Tk numbers its shades, as in `red3`. */
  function paint(color: string): string {
    const plain = /^#[0-9a-f]+$/.test(color) ? color : color.replace(/[^a-z]/g, "");
    return CSS.supports("color", plain) ? plain : "gray";
  }
</script>

<svg role="img" aria-label={label} viewBox="{frame.x} {frame.y} {frame.width} {frame.height}">
  <rect {...frame} fill={paint(drawing.background)} />
  {#each drawing.shapes as shape (shape)}
    {const [color, [x, y]] = $derived([paint(shape.color), shape.points[0] ?? [0, 0]] as const)}
    {const points = $derived(shape.points.map(([x, y]) => `${x},${-y}`).join(" "))}
    {#if shape.kind === "line"}
      <polyline {points} fill="none" stroke={color} stroke-width={Math.max(shape.size, frame.width / 90)} />
    {:else if shape.kind === "fill"}
      <polygon {points} fill={color} fill-rule="evenodd" />
    {:else if shape.kind === "dot"}
      <circle cx={x} cy={-y} r={shape.size / 2} fill={color} />
    {:else}
      <text {x} y={-y} font-size={shape.size * 1.3} fill={color}>{shape.text}</text>
    {/if}
  {/each}
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    max-width: 200px;
    border: 1px solid var(--line-strong);
    border-radius: 8px;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
