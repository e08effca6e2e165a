const BAR = '[|｜]'
const THINK = '(?:think|thinking|thought|reasoning)'

/** The alternatives are tried at each position in turn, so whatever is inside code is never seen by the rest. */
const PARTS = new RegExp(
  [
    '(?<code>^[ \\t>]*(?:(?:[-*+]|\\d+[.)]) +)?(?<fence>`{3,}|~{3,}(?!~))[^`\\n]*\\n[^]*?(?:^[ \\t>]*\\k<fence>[`~]*[ \\t]*$|(?![^]))|`[^`\\n]+`)',
    // An unclosed tag hides the rest only at the start of a line. Inside a sentence it is being talked about.
    `^[ \\t]*<${THINK}>[^]*?(?:</${THINK}>|(?![^]))`,
    `<${THINK}>(?:(?!<${THINK}>)[^])*?</${THINK}>`,
    `(?<orphan></${THINK}>(?=[ \\t]*$)|(?<! )</${THINK}>(?![,.;:)"'，。；：、）」”]))`,
    `<${BAR}+\\s*tool[▁_ ]calls?[▁_ ]begin\\s*${BAR}+>[^]*?(?:<${BAR}+\\s*tool[▁_ ]calls[▁_ ]end\\s*${BAR}+>|(?![^]))`,
    `<\\s*${BAR}+\\s*DSML\\s*${BAR}+\\s*(?<tag>\\w+)[^]*?(?:</\\s*${BAR}+\\s*DSML\\s*${BAR}+\\s*\\k<tag>\\s*>|(?![^]))`,
    `</?${BAR}+DSML${BAR}+[^<>\\n]{0,80}>`,
    `<${BAR}{1,2}[\\w▁]{1,40}${BAR}{1,2}>`,
  ].join('|'),
  'gim',
)

/** Whether it has the end of some reasoning and not the start. */
export function beginsInReasoning(raw: string): boolean {
  return raw.includes('</') && [...raw.matchAll(PARTS)].some(({ groups }) => groups?.orphan)
}

/** Model text without its reasoning, raw tool-call markup and control tokens. Code is left as it is. */
export function clean(raw: string): string {
  let kept = ''
  let from = 0
  for (const match of raw.matchAll(PARTS)) {
    if (match.groups?.code) continue
    // Some models' templates open the reasoning for them, so only its end shows.
    kept = match.groups?.orphan ? '' : kept + raw.slice(from, match.index)
    from = match.index + match[0].length
  }
  return (kept + raw.slice(from))
    .replace(/^\s*\n/, '')
    .trimEnd()
    .toWellFormed()
}
