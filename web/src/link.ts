/** The end of an address that opens a script in the playground, and runs it or its tests. */
export function hashOf(text: string, action: "run" | "test"): string {
  // Chat programs and Markdown end a link at a bracket or a quote.
  const percent = (mark: string) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  const encoded = encodeURIComponent(text.toWellFormed()).replace(/[!'()*]|\.$/g, percent);
  return `#${action === "test" ? "test" : "code"}=${encoded}`;
}
