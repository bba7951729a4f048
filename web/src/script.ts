// What a script's text suggests, before the interpreter has loaded.

export function declaresTests(text: string): boolean {
  return /^test\s*["']/m.test(text);
}

/** Whether it starts other programs, which a browser cannot do. */
export function runsPrograms(text: string): boolean {
  return /\brun\(\[/.test(text);
}
