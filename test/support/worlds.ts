import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, expect, inject } from 'vitest'
import { World } from './world.ts'

export function openWorld(options?, world = new World()) {
  // The tests boot dsh some hundreds of times.
  world.env.NODE_COMPILE_CACHE = join(inject('packed').folder, 'compiled')
  return world.open(inject('packed'), options)
}

/** One world for a whole file or group, which saves a boot for each test. */
export function sharedWorld(options?) {
  const world = new World()
  beforeAll(async () => {
    await openWorld(options, world)
  })
  afterEach(() => {
    world.check()
    expect(world.dsh.alive).toBe(true)
    expect(world.logs()).not.toMatch(/Z error /)
  })
  afterAll(() => world[Symbol.asyncDispose]())
  return world
}
