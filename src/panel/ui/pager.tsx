import { t } from '../language.ts'
import { Buttons } from './controls.tsx'

export const PAGE = 15

export function Pager({ offset, total, onChange }: { offset: number; total: number; onChange(offset: number): void }) {
  if (offset === 0 && total <= PAGE) return null
  const end = Math.min(offset + PAGE, total)
  return (
    <Buttons
      actions={[
        { label: t('previous'), disabled: offset === 0, run: () => onChange(offset - PAGE) },
        { label: t('next'), disabled: end >= total, run: () => onChange(offset + PAGE) },
      ]}
    >
      <span className="pl-title pl-hint">{t('range', Math.min(offset + 1, end), end, total)}</span>
    </Buttons>
  )
}
