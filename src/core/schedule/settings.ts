import * as z from 'zod'
import { count } from '../config/schema.ts'

export const scheduleSettings = {
  key: 'schedules',
  schema: z
    .strictObject({
      remindersPerChat: count(100).describe('Reminders that may be pending in one chat.'),
      tasksPerChat: count(10).describe('Scheduled tasks and watches that one chat may have.'),
      reminderMinutes: count(5).describe('The shortest repeat of a reminder.'),
      taskMinutes: count(15).describe('The shortest repeat of a task or a watch.'),
    })
    .prefault({}),
}
