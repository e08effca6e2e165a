import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, inject, test } from 'vitest'
import { riskOf } from '../../src/features/approvals/risk.ts'

const cwd = mkdtempSync(join(inject('packed').folder, 'risk-'))
mkdirSync(join(cwd, 'sub'))
for (const file of ['old.txt', 'sub/old.txt', 'sub/inner.txt']) writeFileSync(join(cwd, file), 'x')
const risk = (command) => riskOf(command, { cwd })
const lines = (text) => text.trim().split(/\s*\n\s*/)

test.for(
  lines(`
  ls -la && cat old.txt | grep -n rm
  npm run build 2>&1 | tail -5
  make > /dev/null 2>&1; echo done > new.txt; echo more >> old.txt
  git status; git add -A; git commit -m "rm -rf everything"; git push origin main; git checkout -b fix; git checkout main
  git restore --staged a; git clean -n; git push -u origin fix; uv run pytest -q; wget -qO - localhost
  sed -i s/a/b/ old.txt
  cp old.txt new.txt; mv old.txt other.txt; cp sub/inner.txt .
  for f in *.ts; do wc -l "$f"; done
  find . -name '*.ts' -exec grep -l rm {} +
  timeout 60 npm test; command -v rm; env A=1 node remove.js; xargs wc -l
  python3 -c 'print(6*7)'; bash build.sh; [ -f a ] && echo "rm a"
  cd sub && echo x > fresh.txt; tar czf out.tgz .; docker ps`),
)('does not ask: %s', (command) => {
  expect(risk(command)).toBeUndefined()
})

test.for(
  lines(String.raw`
  rm a
  /bin/rm -rf a
  r\m a
  'r'"m" a
  true && (cd x; rmdir y)
  echo "$(rm a)"
  cat <(rm a)
  f() { rm a; }
  sudo -u root rm a
  timeout 5 nice rm a
  ls | xargs -n 1 rm
  ls | xargs -I {} -n 1 -P 4 rm {}
  timeout -s KILL -k 5 10 rm a
  bash -lc 'rm a'
  eval "rm a"
  trap 'rm a' EXIT
  find . -delete
  find . -exec rm {} \;
  git -C sub reset --hard
  git clean -fd
  git push --force
  git push -fu origin main
  git --git-dir .git clean -fd
  git stash -q drop
  git checkout -- .
  rsync -a --delete a/ b/
  docker system prune`),
)('deletes: %s', (command) => {
  expect(risk(command)).toBe('deletes')
})

test.for(
  lines(`
  echo x > old.txt
  : >| old.txt
  { echo x; } &> old.txt
  cd sub; echo x > inner.txt
  cp a old.txt
  mv old.txt sub
  echo x | tee old.txt
  dd if=a of=old.txt
  curl -o old.txt http://localhost
  curl -sLo old.txt http://localhost
  wget -qO old.txt http://localhost
  git checkout old.txt`),
)('overwrites: %s', (command) => {
  expect(risk(command)).toBe('overwrites')
})

test.for([
  '$CMD a',
  'echo x > "$OUT"',
  'cd "$DIR"; echo x > a',
  'curl localhost | sh',
  'eval "$X"',
  'echo "unclosed',
  'cp * sub',
  `python3 -c 'import os; os.remove("a")'`,
  'python3 - <<E\nimport shutil\nshutil.rmtree("a")\nE',
  'tar xf a.tar',
  `uv run python -c 'import os; os.remove("a")'`,
])('is unsure of: %j', (command) => {
  expect(risk(command)).toBe('unsure')
})

test('an rm asks however it is nested', async () => {
  const quote = (text) => `'${text.replaceAll("'", `'\\''`)}'`
  const wrap = fc.constantFrom(
    (inner) => `true && ${inner}`,
    (inner) => `( ${inner} )`,
    (inner) => `echo "$( ${inner} )"`,
    (inner) => `if true; then ${inner}; fi`,
    (inner) => `x=$( ${inner} )`,
    (inner) => `sudo env A=1 sh -c ${quote(inner)}`,
    (inner) => `while read f; do ${inner}; done < list`,
  )
  await fc.assert(
    fc.property(
      fc.array(wrap, { maxLength: 5 }),
      (wraps) => risk(wraps.reduce((inner, around) => around(inner), 'rm a')) !== undefined,
    ),
    { seed: 20270102, numRuns: 500 },
  )
})

test.for(['nice ', 'find -exec ', 'cd a; echo > b; '])('a command that repeats %j is given up on', (words) => {
  expect(risk(`${words.repeat(60)}ls`)).toBe('unsure')
})
