const MAX_WORDS = 4
/** This many lines that go on alike are a person, even if another person's name begins the same way. */
const REGULAR = 20

/**
 * The desktop app puts only a space between a name and the text. A name is taken to go on for as long as the lines
 * that begin with it go on alike. Returns each line's name.
 */
export function namesOf(lines: readonly string[]): string[] {
  const names = lines.map(() => '')
  const wordAt = (index: number, depth: number): string => {
    const words = lines[index]?.split(' ', depth + 2) ?? []
    return depth === 0 || words.length === depth + 2 ? (words[depth] ?? '') : ''
  }
  const grow = (indexes: readonly number[], name: readonly string[]): void => {
    const branches = [...Map.groupBy(indexes, (index) => wordAt(index, name.length))]
    const least = branches.length === 1 ? 2 : REGULAR
    const regular = branches.filter(([word, own]) => word && own.length >= least)
    // A few lines may be notices, such as that somebody joined.
    const goesOn =
      name.length < MAX_WORDS &&
      regular.length <= 4 &&
      regular.flatMap(([, own]) => own).length >= indexes.length * 0.95
    for (const branch of branches) {
      const [word, own] = branch
      if (name.length === 0 || (goesOn && regular.includes(branch))) grow(own, [...name, word])
      else for (const index of own) names[index] = name.join(' ')
    }
  }
  grow([...lines.keys()], [])
  return names
}
