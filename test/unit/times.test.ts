import { expect, test } from 'vitest'
import { parseTimeOfDay } from '../../src/core/text/times.ts'

test.each([
  [7, 5, ['7:05', '０７：０５', ' 7.05 ', '7:05 AM', '七點零五分', '早上7点05', '7時5分', '오전 7시 5분']],
  [15, 0, ['下午3點', '下午三点整', '3pm', '3 p.m.', '15:00', '午後3時', '오후 3시', '下午15:00']],
  [22, 30, ['晚上十点半', '10:30pm', '二十二點三十分', '밤 10시 반']],
  [0, 0, ['12am', 'midnight', '晚上12点', '0:00']],
  [12, 0, ['12pm', 'noon', '中午12點']],
  [13, 0, ['中午一点']],
  [2, 0, ['凌晨两点', '半夜2點']],
])('%i:%i', (hour, minute, spellings) => {
  for (const text of spellings) expect(parseTimeOfDay(text), text).toEqual({ hour, minute })
})

test('anything else is no time', () => {
  for (const text of [
    '',
    '7',
    '24:00',
    '7:60',
    '7:5',
    '13am',
    '1 2:30',
    'pm',
    'Amsterdam',
    '三亚',
    '-1:00',
    '7:05 tomorrow',
  ])
    expect(parseTimeOfDay(text), text).toBeUndefined()
})
