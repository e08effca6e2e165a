/** What the agent is told about a file that it cannot read. It passes that on in the person's language. */
export const faults = {
  empty: 'That file is empty. It may not have been saved or sent in full.',
  damaged: 'That file is damaged or incomplete, so it cannot be read.',
  heavy: 'That file unpacks to far more than can be read.',
  locked: 'That PDF needs a password. A copy without one can be read.',
  legacy:
    'That is an old Office file (doc, xls, ppt), or one with a password. A docx, xlsx, pptx or PDF copy without one can be read.',
  archive: 'That is a zip archive, and not a Word, Excel or PowerPoint file.',
  encoding:
    'That file is not UTF-8 text, or not all of it. It may be in an older encoding such as Big5, GBK or Shift JIS. A copy saved as UTF-8 ("CSV UTF-8" in Excel) can be read.',
  binary: 'That file is not text, PDF, Word, Excel or PowerPoint, whatever its name says, so it cannot be read.',
} as const
