import { type Archive, partsOfType } from './archive.ts'
import { numeral } from './numerals.ts'

const LEVELS = 9
const MAX_PATTERN_LENGTH = 100
/** Styles and lists are built on each other, and a damaged file may have them in a ring. */
const MAX_HOPS = 20

/** The value of each tag within a paragraph's properties, a style or a list's level. */
export type Properties = Map<string, string>

interface List {
  readonly properties: Properties
  readonly levels: Map<number, Properties>
}

/**
 * A Word file's headings and automatic numbers, by which people cite its clauses. The text holds neither: a paragraph
 * names a style or a list, and its number follows from the paragraphs before it.
 */
export class Outline {
  readonly #styles = new Map<string, Properties>()
  readonly #lists = { abstractNum: new Map<string, List>(), num: new Map<string, List>() }
  /** For each level. Lists with one abstract definition count on from each other. */
  readonly #counts = new Map<List, (number | undefined)[]>()
  /** Levels that have made their own start. */
  readonly #begun = new Set<Properties>()

  static async of(archive: Archive, main: string): Promise<Outline> {
    const outline = new Outline()
    let list: List | undefined
    let properties: Properties | undefined
    for (const part of partsOfType(await archive.relations(main), 'styles', 'numbering')) {
      await archive.visit(part, {
        open(tag, attributes) {
          if (tag === 'style') {
            properties = new Map()
            outline.#styles.set(attributes['w:styleId'] ?? '', properties)
          } else if (tag === 'abstractNum' || tag === 'num') {
            properties = new Map()
            list = { properties, levels: new Map() }
            outline.#lists[tag].set(attributes[`w:${tag}Id`] ?? '', list)
          } else if (tag === 'lvl' || tag === 'lvlOverride') {
            const depth = Number(attributes['w:ilvl'])
            properties = list?.levels.get(depth) ?? new Map()
            list?.levels.set(depth, properties)
          } else properties?.set(tag, attributes['w:val'] ?? '')
        },
      })
    }
    return outline
  }

  /** What stands before the next paragraph. An empty one takes a number too. */
  markOf(paragraph: Properties): string {
    const style = paragraph.get('pStyle')
    // A style's id is in the language of the Word that wrote it, and only its name is always English.
    const heading = /^heading ([1-6])$/i.exec(this.#styles.get(style ?? '')?.get('name') ?? '')?.[1]
    const depth = Math.min(Math.abs(Number(paragraph.get('ilvl') ?? this.#inherited(style, 'ilvl'))) || 0, LEVELS - 1)
    const label = this.#count(paragraph.get('numId') ?? this.#inherited(style, 'numId'), depth)
    if (heading) return `${'#'.repeat(Number(heading))} ${label && `${label} `}`
    return label && `${'  '.repeat(depth)}${label} `
  }

  #inherited(id: string | undefined, key: string, hops = 0): string | undefined {
    const style = id !== undefined && hops < MAX_HOPS ? this.#styles.get(id) : undefined
    return style && (style.get(key) ?? this.#inherited(style.get('basedOn'), key, hops + 1))
  }

  #definitionOf(list: List | undefined, hops = 0): List | undefined {
    const definition = this.#lists.abstractNum.get(list?.properties.get('abstractNumId') ?? '')
    const shared = this.#lists.num.get(this.#inherited(definition?.properties.get('numStyleLink'), 'numId') ?? '')
    return shared && hops < MAX_HOPS ? this.#definitionOf(shared, hops + 1) : definition
  }

  #count(id: string | undefined, depth: number): string {
    const list = this.#lists.num.get(id ?? '')
    const definition = this.#definitionOf(list)
    if (!list || !definition) return ''
    const at = (level: number, key: string): string | undefined =>
      list.levels.get(level)?.get(key) ?? definition.levels.get(level)?.get(key)
    const startOf = (level: number): number => Number(at(level, 'startOverride') ?? at(level, 'start')) || 0
    const counts = this.#counts.get(definition) ?? []
    this.#counts.set(definition, counts)

    for (let level = 0; level < LEVELS; level++) {
      const own = list.levels.get(level)
      const startsOver = level <= depth && own?.has('startOverride') && !this.#begun.has(own)
      if (startsOver && own) this.#begun.add(own)
      const count = startsOver ? undefined : counts[level]
      if (level <= depth) counts[level] = count === undefined ? startOf(level) : count + Number(level === depth)
      else if (depth < Number(at(level, 'lvlRestart') ?? level)) counts[level] = undefined
    }

    if (at(depth, 'numFmt') === 'bullet') return '-'
    const isLegal = ['', '1', 'true', 'on'].includes(at(depth, 'isLgl') ?? 'off')
    return (at(depth, 'lvlText') ?? '').slice(0, MAX_PATTERN_LENGTH).replace(/%([1-9])/g, (_, place: string) => {
      const level = Number(place) - 1
      return numeral(counts[level] ?? startOf(level), (!isLegal && at(level, 'numFmt')) || 'decimal')
    })
  }
}
