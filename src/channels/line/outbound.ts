import { HTTPFetchError, type messagingApi } from '@line/bot-sdk'
import { type Button, type Part, SendError } from '../../core/channel.ts'
import { transportFailure } from '../../core/http.ts'
import { snippet } from '../../core/text/words.ts'

const TEMPLATE_TEXT = 160
const TEMPLATE_BUTTONS = 4

function actionOf({ label, value }: Button): messagingApi.Action {
  return { type: 'postback', label: snippet(label, 20) || '…', data: value, displayText: snippet(label, 300) || '…' }
}

/** Plain `text` never pings anyone. Quick replies vanish when anybody posts, so lasting buttons get a template. */
export function toMessage({ text, buttons = [] }: Part): messagingApi.Message {
  if (buttons.some(({ lasting }) => lasting) && text.length <= TEMPLATE_TEXT && buttons.length <= TEMPLATE_BUTTONS) {
    return { type: 'template', altText: text, template: { type: 'buttons', text, actions: buttons.map(actionOf) } }
  }
  return withButtons({ type: 'text', text }, { buttons })
}

export function withButtons(
  message: messagingApi.Message,
  { buttons = [] }: Pick<Part, 'buttons'>,
): messagingApi.Message {
  const items = buttons.map((button) => ({ type: 'action', action: actionOf(button) }))
  return items.length > 0 ? { ...message, quickReply: { items } } : message
}

export function failureOf(error: unknown): SendError {
  if (error instanceof SendError) return error
  if (!(error instanceof HTTPFetchError)) return transportFailure(error)
  const { status, body } = error
  const message = `LINE answered ${status} ${body.slice(0, 200)}`
  if (status >= 500) return new SendError('faulted', message)
  // Only the wording tells a spent month from a short rate limit.
  if (status === 429) return new SendError(/monthly limit/i.test(body) ? 'budget' : 'retry', message)
  return new SendError(
    /invalid reply token/i.test(body) ? 'spent-grant' : status === 408 ? 'retry' : 'rejected',
    message,
  )
}
