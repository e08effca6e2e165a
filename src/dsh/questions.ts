import type { Consultant } from '../core/harness.ts'
import type { Feed } from './feed.ts'
import { isConfined, reachOf } from './ids.ts'
import type { Agent, Answers, Context, Question } from './types.ts'

const FIRST = { global: true, prepend: true }

/** Brings the questions of a chat's turn to that chat. Left alone, they wait in the web UI for ever. */
export function routeQuestions(ctx: Context, feed: Feed, consultant: Consultant): void {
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
        isConfined(reachOf(ctx, agent)) ||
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
