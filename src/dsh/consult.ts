import type { Consultant } from '../core/harness.ts'
import type { Feed } from './feed.ts'
import type { Agent, Answers, Context, Question } from './types.ts'

const FIRST = { global: true, prepend: true }

function detailOf(json: string | undefined): string {
  try {
    const args: unknown = JSON.parse(json ?? '')
    const isCommand = typeof args === 'object' && args !== null && 'command' in args && typeof args.command === 'string'
    return isCommand ? String(args.command) : JSON.stringify(args, null, 2)
  } catch {
    return json ?? ''
  }
}

/** Brings the approvals and questions of a chat's turn to that chat. Left alone, they wait in the web UI for ever. */
export function routeRequests(ctx: Context, feed: Feed, consultant: Consultant): void {
  const answer = async (
    agent: Agent,
    questions: readonly Question[],
    signal = new AbortController().signal,
  ): Promise<Answers> => {
    const answers: Answers['answers'] = []
    for (const { id, question, detail, options = [], multiSelect, multi_select } of questions) {
      const text = [question, detail].filter(Boolean).join('\n\n')
      const reply = await consultant.ask(
        agent.session.id,
        { text, options, several: Boolean(multiSelect ?? multi_select) },
        signal,
      )
      if (!reply)
        throw Object.assign(new Error('The user did not answer.'), { name: 'UserQuestionError', code: 'ASK_CANCELLED' })
      answers.push({ id, selected: reply.chosen, ...(reply.text !== undefined && { custom: reply.text }) })
    }
    return { answers }
  }

  ctx.on(
    'approval/request',
    async ({ agent, toolName, callId, reason, signal = new AbortController().signal }, next) => {
      if (!feed.concernsChat(agent)) return next()
      const request = { tool: toolName, detail: detailOf(feed.callOf(agent, callId)?.arguments), reason }
      if (await consultant.approve(agent.session.id, request, signal)) return 'allowed-once'
      return signal.aborted ? 'cancelled' : 'rejected'
    },
    FIRST,
  )
  ctx.on(
    'user-questions/request',
    ({ agent, questions, signal }, next) =>
      agent && feed.concernsChat(agent) ? answer(agent, questions, signal) : next(),
    FIRST,
  )
  // rc.8 has no such event, and the web UI holds its one provider's seat. There, the tool call itself is answered.
  ctx.on(
    'tools/execute',
    async ({ name, agent, arguments: args, signal }, next) => {
      if (
        name !== 'ask_user_question' ||
        !agent ||
        !feed.concernsChat(agent) ||
        !ctx.get('userQuestions')?.registerProvider
      )
        return next()
      return {
        isError: false,
        content: [],
        value: await answer(agent, (args as { questions: Question[] }).questions, signal),
      }
    },
    { global: true },
  )
}
