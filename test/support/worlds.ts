import { afterAll, afterEach, beforeAll, expect, inject } from 'vitest'
import { World } from './world.ts'

export function openWorld(options?) {
  return new World().open(inject('packed'), options)
}

/** One world for a whole file or group, which saves a boot for each test. */
export function sharedWorld(options?) {
  const world = new World()
  beforeAll(async () => {
    await world.open(inject('packed'), options)
  })
  afterEach(() => {
    world.check()
    expect(world.dsh.alive).toBe(true)
    expect(world.logs()).not.toMatch(/Z error /)
  })
  afterAll(() => world[Symbol.asyncDispose]())
  return world
}
