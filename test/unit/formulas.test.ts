import ExcelJS from 'exceljs'
import { expect, test } from 'vitest'
import { calculate } from '../../src/features/documents/calculate.ts'

const ROWS = [
  ['Apple', 3, 1.005, new Date('2026-01-31')],
  ['banana', 0, 2.675],
  ['apple', null, 10],
  ['Cherry', -4, '12'],
]

function resultOf(formula) {
  const book = new ExcelJS.Workbook()
  const sheet = book.addWorksheet('S')
  sheet.addRows(ROWS)
  sheet.getCell('F1').value = { formula }
  calculate(book)
  return sheet.getCell('F1').result
}

test.for([
  ['SUM(B:B)+B3*2', -1],
  ['AVERAGE(B1:B2)&"/"&COUNT(B1:C4)&"/"&COUNTA(B1:B4)&"/"&MAX(B1:B4)', '1.5/6/3/3'],
  ['IF(B3="","none",B3)', 'none'],
  ['IF(B3,1,2)', 2],
  ['A1=A3', true],
  ['0.1+0.2=0.3', true],
  ['"x"&(0.1+0.2)', 'x0.3'],
  ['ROUND(C1,2)', 1.01],
  ['ROUND(-1250,-2)', -1300],
  ['ROUNDUP(1.1*3,1)', 3.3],
  ['ROUNDDOWN(4.35*100,0)', 435],
  ['COUNTIF(A1:A4,"APPLE")', 2],
  ['COUNTIF(B1:B4,"<5")', 3],
  ['COUNTIF(B1:B4,"<>0")', 3],
  ['SUMIF(A:A,A3,B:B)', 3],
  ['AVERAGEIF(B1:B4,"<=0")', -2],
  ['SUMPRODUCT(B2:B4,B2:B4)', 16],
  ['IFERROR(VLOOKUP("BANANA",A1:C4,3,FALSE),"none")', 2.675],
  ['IFERROR(B1/B2,"none")', 'none'],
  ['LEFT(A1,3)&MONTH(D1+1)&ROW()', 'App21'],
])('%s is stored with its result', ([formula, result]) => {
  expect(resultOf(formula)).toBe(result)
})

test.for([
  'SUMPRODUCT(B1:B2*C1:C2)',
  'SUMPRODUCT((B1:B2>0)*C1:C2)',
  'COUNTIF(A1:A4,"a*")',
  'COUNTIF(A1:A40,"<>apple")',
  'COUNTIF(D1:D4,">2026-01-01")',
  'EDATE(D1,1)',
  'LEN(B3)',
  'IFERROR(MEDIAN(B1:B4),0)',
  'F1+1',
])('%s gets no result rather than a wrong one', (formula) => {
  expect(resultOf(formula)).toBeUndefined()
})
