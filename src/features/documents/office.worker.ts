import { serveWorker } from '../../core/worker.ts'
import type { Source } from './content.ts'
import type { Sheet } from './request.ts'

export interface Order extends Source {
  readonly kind: 'docx' | 'xlsx' | 'pptx'
  readonly sheets: readonly Sheet[]
}

serveWorker(async (order: Order): Promise<Uint8Array> => {
  if (order.kind === 'docx') return (await import('./word.ts')).word(order)
  if (order.kind === 'pptx') return (await import('./slides.ts')).slides(order)
  return (await import('./workbook.ts')).workbook(order.sheets)
})
