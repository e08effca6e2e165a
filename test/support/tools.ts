/** All that an agent at `chat` reach is offered by default. A tool added here is given to every member and group. */
export const CHAT_TOOLS = [
  'ask_user_question',
  'parley_document',
  'parley_link',
  'parley_memory',
  'parley_read',
  'parley_recall',
  'parley_remind',
  'parley_schedules',
  'parley_task',
  'parley_write',
]
