import type { Bot } from '../../core/bot.ts'
import { State } from '../../core/store/state.ts'
import type { Catalog, Persona } from './catalog.ts'

/** Who has chosen which persona. A person's choice holds in all their direct chats, and a group's in its threads. */
export class Choices {
  readonly #bot: Bot
  readonly #catalog: Catalog
  readonly #chosen: State

  constructor(bot: Bot, catalog: Catalog) {
    this.#bot = bot
    this.#catalog = catalog
    this.#chosen = new State(bot.store, 'persona-choices')
    bot.events.on('linked', (from, into) => {
      const choice = this.#chosen.get(`person ${into}`) ?? this.#chosen.get(`person ${from}`)
      if (choice) this.#chosen.set(`person ${into}`, choice)
      this.#chosen.delete(`person ${from}`)
    })
  }

  /** The id that was chosen for a contact, if any was. */
  of(contactId: number): string | undefined {
    return this.#chosen.get(this.#keyOf(contactId))
  }

  inForce(contactId: number): Persona {
    const choice = this.of(contactId)
    return (choice && this.#catalog.resolve(choice)) || this.#catalog.default
  }

  /** With no persona, the contact follows the default. */
  set(contactId: number, persona: Persona | undefined): void {
    if (persona) this.#chosen.set(this.#keyOf(contactId), persona.id)
    else this.#chosen.delete(this.#keyOf(contactId))
  }

  drop({ id }: Persona): void {
    for (const [key, choice] of this.#chosen.entries<string>()) if (choice === id) this.#chosen.delete(key)
  }

  #keyOf(contactId: number): string {
    const { person_id } = this.#bot.people.get(contactId)
    return person_id === null ? `group ${contactId}` : `person ${person_id}`
  }
}
