import { termsOf } from '../../core/text/terms.ts'

/** Enough to tell what a message is about, however long it is. */
const TOPIC_LENGTH = 2000

/**
 * What fits the limits, in its given order. Items that share rare terms with `topic` are taken first, and the rest
 * from the front. One that is `optional` is taken only for what it shares.
 */
export function choose<Item extends { readonly line: string; readonly optional?: boolean }>(
  items: readonly Item[],
  topic: string,
  limits: { readonly entries: number; readonly characters: number },
): Item[] {
  const wanted = new Set(termsOf(topic.slice(0, TOPIC_LENGTH)))
  const shared = items.map(({ line }) => termsOf(line).filter((term) => wanted.has(term)))
  const spread = Map.groupBy(shared.flat(), (term) => term)
  const weightOf = (term: string): number => 1 / (spread.get(term)?.length ?? 1)
  const ranked = items
    .map((item, index) => ({ item, score: (shared[index] ?? []).reduce((sum, term) => sum + weightOf(term), 0) }))
    .filter(({ item, score }) => !item.optional || score > 0)
    .sort((a, b) => b.score - a.score)
  const taken = new Set<Item>()
  let room = limits.characters
  for (const { item } of ranked) {
    if (taken.size === limits.entries || item.line.length > room) continue
    taken.add(item)
    room -= item.line.length + 1
  }
  return items.filter((item) => taken.has(item))
}
