import { useCell } from '../cell.ts'
import { say, t } from '../language.ts'
import { tab } from '../navigation.ts'
import { toast } from '../query.ts'
import { Buttons } from '../ui/controls.tsx'
import { edits, refusals, save, undo } from './draft.ts'

export function SaveBar() {
  const { size } = useCell(edits)
  const [refusal] = useCell(refusals)
  if (size === 0) return null
  const run = async (): Promise<void> => {
    if (await save()) toast.set({ text: t('saved') })
    else tab.set('settings')
  }
  return (
    <div className={refusal ? 'pl-bar pl-bad' : 'pl-bar'}>
      <span role="status" title={refusal && `${refusal.path.join('.')}: ${say(refusal.text)}`}>
        {refusal ? t('notSaved', refusal.path.join('.')) : t('unsaved', size)}
      </span>
      <Buttons
        actions={[
          { label: t('discard'), tone: 'quiet', run: () => undo() },
          { label: t('save'), tone: 'primary', run },
        ]}
      />
    </div>
  )
}
