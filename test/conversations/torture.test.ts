import { expect, inject, test } from 'vitest'
import { torture } from '../support/torture.ts'

const plan = { seed: 1, messages: 140, chatsEach: 2, groupsEach: 1, kills: 2, fullDisks: 2 }

test.runIf(process.platform === 'linux')(
  'through crashes, outages and full disks, each message gets one ending, in order, and no tool runs twice',
  async () => {
    const { counts, problems } = await torture(inject('packed'), plan)
    expect(problems).toEqual([])
    expect(counts).toMatchObject({
      'messages accepted': 140,
      'messages in groups': 40,
      'kill -9': 2,
      'full disks: no space left': 1,
      'full disks: no write allowed': 1,
    })
    expect(counts.answers).toBeGreaterThan(0)
    expect(counts['tool effects']).toBeGreaterThan(0)
  },
  180_000,
)
