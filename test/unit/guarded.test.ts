import { expect, test } from 'vitest'
import { systemClock } from '../../src/core/clock.ts'
import { FetchFailure, guardedFetch, isPublicAddress, screen } from '../../src/core/network/guarded.ts'

// Nothing here opens a connection or looks up a name.

test.for([
  ...['0.0.0.0', '10.1.2.3', '100.100.100.200', '127.255.0.1', '169.254.169.254', '172.16.0.1', '172.31.255.255'],
  ...['192.168.1.1', '198.18.0.1', '224.0.0.1', '255.255.255.255', '::', '::1', 'fe80::1', 'fd00:ec2::254', 'ff02::1'],
  ...['::ffff:10.0.0.1', '::10.0.0.1', '64:ff9b::a00:1', '2002:a00:1::', '2001::1', 'not an address'],
])('%s is not public', (address) => {
  expect(isPublicAddress(address)).toBe(false)
})

test.for(['1.1.1.1', '100.63.255.255', '172.32.0.1', '223.5.5.5', '2606:4700::1111'])('%s is public', (address) => {
  expect(isPublicAddress(address)).toBe(true)
})

test('an exception covers what it names and no more', () => {
  const guard = { reach: 'sandbox', allowed: ['10.0.0.5:8080', 'Wiki.lan', '10.9.0.0/16'] }
  const check = (url) => screen(new URL(url), guard)
  expect(check('http://10.0.0.5:8080/a')).toBeUndefined()
  expect(check('https://wiki.lan/')).toBeUndefined()
  expect(check('http://wiki.lan:22/')).toBeTypeOf('function')
  expect(() => check('http://10.9.1.1/')).not.toThrow()
  for (const url of ['http://10.0.0.5/', 'http://10.8.1.1/', 'http://[::1]/'])
    expect(() => check(url)).toThrow(new FetchFailure('private'))
  for (const url of ['ftp://wiki.lan/', 'http://a:b@wiki.lan/']) expect(() => check(url)).toThrow('not an http')
})

test('an address that no server would take is refused unread', async () => {
  const options = { reach: 'chat', clock: systemClock, signal: new AbortController().signal }
  await expect(guardedFetch(`http://127.0.0.1/${'a'.repeat(20_000)}`, options)).rejects.toMatchObject({
    fault: 'address',
  })
})
