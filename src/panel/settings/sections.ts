import type { Field } from '../../admin/form.ts'

/** Where each key is shown. A top-level key that is not named goes under `advanced`. */
export const sections = {
  general: ['language', 'timeZone', 'texts'],
  model: ['agents.provider', 'agents.model', 'agents.effort', 'membersChooseModel', 'balance', 'caps'],
  accounts: ['accounts'],
  personality: ['personas', 'memory', 'recall', 'jokes', 'memes', 'tieba', 'proactive'],
  media: [
    'media.pictures',
    'media.stickers',
    'media.modlens',
    'media.siliconFlowKey',
    'media.vision',
    'media.ocr',
    'media.transcription',
    'media.speech',
    'media.drawing',
  ],
  mcp: ['mcp'],
  advanced: ['chatsRoot', 'workspacesRoot', 'bindings', 'logDays', 'webhook', 'tunnel'],
} as const
export type SectionName = keyof typeof sections

export const placed = new Set<string>(Object.values(sections).flat())

export function fieldAt(form: Field | undefined, pattern: string): Field | undefined {
  return pattern.split('.').reduce((field, key) => field?.fields?.[key], form)
}
