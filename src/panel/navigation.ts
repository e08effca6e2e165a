import { Cell } from './cell.ts'

export const tabs = ['overview', 'people', 'activity', 'personality', 'schedules', 'settings', 'doctor'] as const
export type Tab = (typeof tabs)[number]

export const tab = new Cell<Tab>('overview')
