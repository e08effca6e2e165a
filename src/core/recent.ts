const CAPACITY = 10_000

/** A cache by a platform's id, which forgets what was written longest ago. */
export class Recent<V> extends Map<string, V> {
  override set(id: string, value: V): this {
    this.delete(id)
    if (this.size >= CAPACITY) this.delete(this.keys().next().value as string)
    return super.set(id, value)
  }
}
