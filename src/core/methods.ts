import type * as z from 'zod'

/** What features offer to the command and the panel, through the admin API. No answer may hold a secret. */
export class Methods {
  readonly #all = new Map<string, (input: unknown) => unknown>()

  /** `name` is `<feature>.<verb>`. A `Problem` that `run` throws is shown to the operator. */
  add<Input>(name: `${string}.${string}`, input: z.ZodType<Input>, run: (input: Input) => unknown): void {
    this.#all.set(name, (given) => run(input.parse(given)))
  }

  has(name: string): boolean {
    return this.#all.has(name)
  }

  call(name: string, input: unknown): unknown {
    const method = this.#all.get(name)
    if (!method) throw new Error(`there is no method ${name}`)
    return method(input)
  }
}
