import type { Feature } from '../../core/bot.ts'
import { Turnstile } from '../../core/queues.ts'
import { request } from './request.ts'

/** Word, Excel and PowerPoint files, made with no shell and sent to the chat. */
export const documents: Feature = {
  start(bot) {
    const turnstile = new Turnstile()
    bot.harness.addTool({
      name: 'parley_document',
      description:
        'Make a .docx or .pptx from markdown (![](path) adds a picture; each # or ## starts a slide), or an .xlsx from sheets, and send it to this chat.',
      parameters: request,
      reaches: ['chat', 'sandbox', 'host'],
      repeatable: false,
      run: async (args, call) => (await import('./make.ts')).make(bot, turnstile, args, call),
    })
  },
}
