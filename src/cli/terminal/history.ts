import { type Component, Container, ScrollView, type TUI } from '@earendil-works/pi-tui'

const SLICE_MS = 15

interface Slot {
  readonly block: Component
  lines: readonly string[]
  width?: number
}

const drawnBy = (render: Component['render']): Component => ({ render, invalidate() {} })

/**
 * The blocks so far, above whatever is `live`. Laying out a long conversation takes seconds, so what is out of view
 * is done a slice at a time, and keeps its earlier lines until then.
 */
export class History extends ScrollView {
  readonly #tui: TUI
  readonly #blocks = new Container()
  readonly #slots: Slot[] = []
  #isBehind = false
  #mayLag = true

  constructor(tui: TUI, live: readonly Component[]) {
    const content = new Container()
    super(content, { follow: 'end', primary: true })
    this.#tui = tui
    for (const part of [this.#blocks, ...live]) content.addChild(part)
    // It comes first and takes no room, so it runs before the others are asked for their lines.
    const none: string[] = []
    this.#blocks.addChild(
      drawnBy((width) => {
        this.#layOut(width)
        return none
      }),
    )
  }

  add(block: Component): void {
    const slot: Slot = { block, lines: [] }
    this.#slots.push(slot)
    this.#blocks.addChild(drawnBy(() => slot.lines))
  }

  /** All of the blocks, for the last frame. */
  whole(): Component {
    this.#mayLag = false
    return this.#blocks
  }

  /** A place is counted in lines from the top, so those must be final before the view leaves the end. */
  override scrollBy(lines: number): number {
    if (this.#isBehind) {
      this.#mayLag = false
      this.#tui.renderNow()
      this.#mayLag = true
    }
    return super.scrollBy(lines)
  }

  #layOut(width: number): void {
    const deadline = performance.now() + SLICE_MS
    let unfilled = this.#mayLag && this.isFollowingEnd ? this.#tui.terminal.rows : Number.POSITIVE_INFINITY
    for (const slot of this.#slots.toReversed()) {
      if (slot.width !== width) {
        this.#isBehind = unfilled <= 0 && performance.now() > deadline
        if (this.#isBehind) return void setImmediate(() => this.#tui.requestRender())
        slot.lines = slot.block.render(width)
        slot.width = width
      }
      unfilled -= slot.lines.length
    }
  }
}
