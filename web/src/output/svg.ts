/** An SVG as the address of an image. In an `img` it can run no script and load nothing. */
export function svgUrl(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
