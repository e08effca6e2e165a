import type { Field } from '../../admin/form.ts'
import { ask } from '../api.ts'
import { useCell } from '../cell.ts'
import { useQuery } from '../query.ts'
import type { Options } from '../ui/controls.tsx'
import { edits, keyOf } from './draft.ts'
import { fieldAt } from './sections.ts'

const optionsOf = (values: readonly string[]): Options => [...new Set(values)].map((value) => [value, value])
const timeZones = optionsOf(['UTC', ...Intl.supportedValuesOf('timeZone')])

/** The choices that no schema can list. Where dsh cannot say, the field stays one to type in. */
export function useLiveOptions(form: Field | undefined): Record<string, Options | undefined> {
  const drafts = useCell(edits)
  const catalog = useQuery(() => ask('models.list', undefined)).value
  const personas = useQuery(() => ask('personas.list', {})).value?.personas.map(({ id, name }) => [id, name] as const)
  const chosen = (key: string): unknown => (drafts.get(keyOf(['agents', key])) ?? fieldAt(form, `agents.${key}`))?.value
  const all = catalog?.models ?? []
  const models = all.filter(({ provider }) => provider === (chosen('provider') ?? catalog?.default?.provider))
  const model = models.find((offer) => offer.model === (chosen('model') ?? catalog?.default?.model))
  return {
    timeZone: timeZones,
    'personas.default': personas,
    'tieba.persona': personas,
    ...(all.length > 0 && {
      'agents.provider': optionsOf(all.map(({ provider }) => provider)),
      'agents.model': optionsOf(models.map((offer) => offer.model)),
      'agents.effort': optionsOf(model?.efforts ?? []),
    }),
  }
}
